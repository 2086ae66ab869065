/* Saving and loading. A loaded world waits beside the running one until JavaScript has seen that
 * its meshes have room for it. */
#include "bridge.h"

static pila3_world *loaded;

EXPORT("save") pila_status save(void *bytes, size_t capacity) {
    size_t size = 0;
    pila_status status = pila3_world_save(world, bytes, capacity, &size);
    return put_count(status, size);
}

EXPORT("beginLoad") pila_status begin_load(const void *bytes, size_t size) {
    pila3_world_def def = pila3_world_def_default();
    return pila3_world_load(&def, bytes, size, &loaded);
}

EXPORT("countLoadedGroup") pila_status count_loaded_group(uint32_t index) {
    size_t count = 0;
    pila_status status = pila3_group_get_count(loaded, index, &count);
    put_number(count);
    return status;
}

EXPORT("endLoad") void end_load(bool accepted) {
    pila3_world_destroy(accepted ? world : loaded);
    if (accepted) world = loaded;
    loaded = NULL;
}

EXPORT("listBodies") pila_status list_bodies(pila_body *bodies, size_t capacity) {
    pila_body_list list = {bodies, capacity, 0};
    return put_bodies(pila3_world_list_bodies(world, &list), &list);
}

EXPORT("listJoints") pila_status list_joints(pila_joint *joints, size_t capacity) {
    pila_joint_list list = {joints, capacity, 0};
    pila_status status = pila3_world_list_joints(world, &list);
    return put_joints(status, joints, capacity, list.count);
}
