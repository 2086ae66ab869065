/* Making and freeing workspaces, and dividing their rooms. */
#include "batch/workspace.h"

pila_workspace pila_workspace_empty(void) {
    pila_workspace workspace = {0};
    for (int room = 0; room < ROOMS; room++) workspace.rooms[room] = pila_array_of(CACHE_LINE);
    return workspace;
}

void pila_workspace_release(pila_workspace *workspace) {
    for (int room = 0; room < ROOMS; room++)
        pila_array_release(&workspace->memory, &workspace->rooms[room]);
}

static uint64_t lines_for(uint64_t bytes) { return bytes / CACHE_LINE + 1; }

bool pila_workspace_take(pila_workspace *workspace, pila_room room, int count,
                         const uint64_t *sizes, void **parts) {
    pila_array *lines = &workspace->rooms[room];
    uint64_t needed = 0, used = 0;
    for (int i = 0; i < count; i++) needed += lines_for(sizes[i]);
    if (needed > UINT32_MAX || !pila_array_reserve(&workspace->memory, lines, (size_t)needed))
        return false;
    for (int i = 0; i < count; i++) {
        parts[i] = pila_array_item(lines, (uint32_t)used);
        used += lines_for(sizes[i]);
    }
    return true;
}

static bool create(pila_call *call, const pila_allocator *allocator, pila_workspace **workspace) {
    if (!pila_check_pointer(call, "workspace", workspace)) return false;
    *workspace = NULL;
    if (allocator && !pila_check_allocator(call, allocator)) return false;
    pila_workspace made = pila_workspace_empty();
    if (allocator) made.memory.allocator = *allocator;
    *workspace = pila_allocate(&made.memory, sizeof made);
    if (!pila_check_memory(call, *workspace != NULL)) return false;
    **workspace = made;
    return true;
}

pila_status pila_workspace_create(const pila_allocator *allocator, pila_workspace **workspace) {
    pila_call call = pila_call_begin(__func__);
    create(&call, allocator, workspace);
    return pila_call_end(&call);
}

void pila_workspace_destroy(pila_workspace *workspace) {
    if (!workspace) return;
    pila_workspace_release(workspace);
    pila_memory memory = workspace->memory;
    pila_release(&memory, workspace, sizeof *workspace);
}
