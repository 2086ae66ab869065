/* What passes between C and JavaScript: results, handles and memory. */
#include "bridge.h"

#include <stdlib.h>

enum { MAX_RESULTS = 64 };

static union result {
    double number;
    uint64_t bits;
} results[MAX_RESULTS];
static size_t result_count;

/* Each world has a copy of the library to itself, and every copy numbers its handles alike. So they
 * are mixed with a key of this copy's, and one from another world is refused. Zero stays zero. */
static uint64_t handle_key;
static uint64_t mixed(uint64_t handle) { return handle ? handle ^ handle_key : 0; }

EXPORT("setHandleKey") void set_handle_key(uint64_t key) { handle_key = key; }
EXPORT("results") const void *get_results(void) { return results; }
EXPORT("rewindResults") void rewind_results(void) { result_count = 0; }
EXPORT("lastError") const char *last_error(void) { return pila_last_error(); }
EXPORT("allocate") void *allocate(size_t count, size_t size) { return calloc(count, size); }
EXPORT("release") void release(void *memory) { free(memory); }

pila_body body_of(uint64_t handle) { return (pila_body){mixed(handle)}; }
pila_joint joint_of(uint64_t handle) { return (pila_joint){mixed(handle)}; }

static void put(union result result) {
    if (result_count == MAX_RESULTS) __builtin_trap();
    results[result_count++] = result;
}

void put_number(double number) { put((union result){.number = number}); }
void put_bits(uint64_t bits) { put((union result){.bits = bits}); }
void put_address(const void *address) { put_number((uintptr_t)address); }
void put_body(pila_body body) { put_bits(mixed(body.id)); }
void put_joint(pila_joint joint) { put_bits(mixed(joint.id)); }

void put_vector(pila_vec3 vector) {
    put_number(vector.x);
    put_number(vector.y);
    put_number(vector.z);
}

void put_pose(pila_vec3 position, pila_quat rotation) {
    put_vector(position);
    put_vector((pila_vec3){rotation.x, rotation.y, rotation.z});
    put_number(rotation.w);
}

pila_status put_count(pila_status status, size_t count) {
    put_number(count);
    return status == PILA_ERROR_CAPACITY ? PILA_OK : status;
}

pila_status put_bodies(pila_status status, const pila_body_list *list) {
    for (size_t i = 0; i < list->count && i < list->capacity; i++)
        list->bodies[i].id = mixed(list->bodies[i].id);
    return put_count(status, list->count);
}

pila_status put_joints(pila_status status, pila_joint *joints, size_t capacity, size_t count) {
    for (size_t i = 0; i < count && i < capacity; i++) joints[i].id = mixed(joints[i].id);
    return put_count(status, count);
}
