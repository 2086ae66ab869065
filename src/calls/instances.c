/* A world's instance groups: drawing them, and finding which body is in which slot. */
#include "calls/checks.h"
#include "draw/write.h"

pila_status PILA_N(world_write_instances)(const public_world *world, uint32_t group, float alpha,
                                          pila_instance_buffer *buffer) {
    world_call on;
    if (begin_world(&on, __func__, world)) {
        pila_group_source source = {&on.world->groups,
                                    on.world->kernels->draw,
                                    &on.world->workers,
                                    on.world->serial,
                                    (const float *)graph_of(&on)->store.extras.items.at,
                                    sizeof(pila_extra) / sizeof(float)};
        pila_draw_group(&on.call, &source, group, alpha, buffer);
    }
    return end(&on);
}

static bool find_group(world_call *on, uint32_t group, const pila_group **found) {
    static const pila_group unused;
    if (group == PILA_GROUP_NONE)
        return pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                         "group is PILA_GROUP_NONE, which has no slots");
    *found = pila_groups_find(&on->world->groups, group);
    if (!*found) *found = &unused;
    return check_group(on, "group", group);
}

static bool check_slots(world_call *on, const char *field, const pila_group *group,
                        pila_range slots) {
    return (slots.first <= group->count && slots.count <= group->count - slots.first) ||
           pila_fail(&on->call, PILA_ERROR_ARGUMENT,
                     "%s, from %llu, goes past the group's %u slots", field,
                     (unsigned long long)slots.first, (unsigned)group->count);
}

static uint32_t body_in(const pila_world *world, const pila_group *group, size_t slot) {
    return world->groups.bodies.at[pila_group_record(group, (uint32_t)slot)];
}

pila_status PILA_N(group_get_count)(const public_world *world, uint32_t group, size_t *count) {
    world_call on;
    const pila_group *found;
    if (begin_world(&on, __func__, world) && find_group(&on, group, &found) &&
        check_pointer(&on, "count", count))
        *count = found->count;
    return end(&on);
}

pila_status PILA_N(group_get_body)(const public_world *world, uint32_t group, uint32_t slot,
                                   pila_body *body) {
    world_call on;
    const pila_group *found;
    if (begin_world(&on, __func__, world) && find_group(&on, group, &found) &&
        check_slots(&on, "slot", found, (pila_range){slot, 1}) && check_pointer(&on, "body", body))
        *body = pila_handle_of(on.world, body_in(on.world, found, slot));
    return end(&on);
}

pila_status PILA_N(group_read_users)(const public_world *world, uint32_t group, pila_range slots,
                                     uint64_t *users) {
    world_call on;
    const pila_group *found;
    if (begin_world(&on, __func__, world) && find_group(&on, group, &found) &&
        check_slots(&on, "slots", found, slots) &&
        pila_check_array(&on.call, "users", users, slots.count))
        for (size_t i = 0; i < slots.count; i++)
            users[i] =
                pila_world_details(on.world, body_in(on.world, found, slots.first + i))->user;
    return end(&on);
}
