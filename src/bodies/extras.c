/* Extras coming and going, with their references to geometry. */
#include "bodies/extras.h"

#include "base/stamps.h"

bool pila_extras_reserve(pila_extras *extras, pila_memory *memory) {
    return extras->first_free ||
           pila_array_reserve(memory, &extras->items.raw, max_u32(extras->items.count, 1) + 1);
}

uint32_t pila_extras_take(pila_extras *extras) {
    uint32_t index = extras->first_free;
    if (index) {
        extras->first_free = extras->items.at[index].next_free;
        return index;
    }
    index = max_u32(extras->items.count, 1);
    ASSERT(index < extras->items.capacity);
    while (extras->items.count <= index) {
        pila_mark_dirty(&extras->items.raw, extras->items.count);
        extras->items.at[extras->items.count++] = (pila_extra){0};
    }
    return index;
}

void pila_extras_set(pila_extras *extras, uint32_t index, const pila_extra *extra) {
    ASSERT(index > 0 && index < extras->items.count);
    pila_geometry_retain(extra->geometry);
    pila_geometry_release(extras->items.at[index].geometry);
    extras->items.at[index] = *extra;
    pila_mark_dirty(&extras->items.raw, index);
}

void pila_extras_free(pila_extras *extras, uint32_t index) {
    pila_extras_set(extras, index, &(pila_extra){.next_free = extras->first_free});
    extras->first_free = index;
}

void pila_extras_retain(const pila_extras *extras, uint32_t first, uint32_t end) {
    while (first < end) pila_geometry_retain(extras->items.at[first++].geometry);
}

void pila_extras_release(const pila_extras *extras, uint32_t first, uint32_t end) {
    while (first < end) pila_geometry_release(extras->items.at[first++].geometry);
}
