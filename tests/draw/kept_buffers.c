/* Whatever is done to a world, buffers that are written now and then show what the model says. */
#include <string.h>

#include "draw/model.h"

enum { VIEWS = 4 };

/* A caller's buffer, with the copy that a GPU would hold if only the ranges were uploaded. */
typedef struct view {
    uint32_t group;
    canvas sheet, uploaded;
    pila_instance_buffer older; /* a copy of the struct, from some earlier frame */
    pila_range ranges[MAX_RANGES];
    pila_body occupants[MAX_BODIES]; /* as the ranges have told */
} view;

static void begin_view(view *seen, rng *random, uint32_t group) {
    *seen = (view){.group = group, .sheet = random_canvas(random, MAX_BODIES)};
    pila_instance_buffer *buffer = &seen->sheet.buffer;
    buffer->keeps_contents = true;
    buffer->ranges = seen->ranges;
    buffer->range_capacity = 1 + (size_t)random_below(random, 4);
    buffer->mesh_radius = random_chance(random, 0.7) ? 0.5f : 0;
    buffer->origin[0] = random_chance(random, 0.3) ? 1.1 : 0;
    seen->uploaded = plain_canvas_like(&seen->sheet);
    seen->older = *buffer;
}

static void upload(view *seen, const any_world *world) {
    const pila_instance_buffer *buffer = &seen->sheet.buffer;
    for (uint32_t slot = 0; slot < buffer->count; slot++) {
        if (!ranges_cover(buffer, slot)) continue;
        memcpy(instance_at(&seen->uploaded, slot), instance_at(&seen->sheet, slot),
               pila_layout_size(buffer->layout));
        assert_ok(PILA(group_get_body)(world, seen->group, slot, &seen->occupants[slot]));
    }
    seen->uploaded.buffer.count = buffer->count;
}

static void assert_bounds_hold(const canvas *sheet, const canvas *full) {
    const pila_instance_buffer *loose = &sheet->buffer, *tight = &full->buffer;
    assert_that(loose->lower.x <= tight->lower.x && loose->upper.x >= tight->upper.x);
    assert_that(loose->lower.y <= tight->lower.y && loose->upper.y >= tight->upper.y);
    assert_that(loose->lower.z <= tight->lower.z && loose->upper.z >= tight->upper.z);
    if (loose->written == loose->count) assert_same_bounds(sheet, full);
}

static void assert_matches_model(const view *seen, const model *scene, float alpha) {
    const pila_instance_buffer *buffer = &seen->sheet.buffer;
    assert_count(buffer->count, scene->now.counts[seen->group]);
    for (size_t slot = 0; slot < buffer->count; slot++) {
        const model_body *body = &scene->now.bodies[scene->now.slots[seen->group][slot]];
        assert_that(seen->occupants[slot].id == body->handle.id);
        assert_placed(&seen->sheet, slot, transform_between(body->previous, body->current, alpha),
                      3e-5);
        PILA(pose) pose;
        assert_ok(PILA(body_get_pose)(scene->world, body->handle, alpha, &pose));
        transform camera = {from_vec(pose.position), from_rotation(pose.rotation),
                            body->current.scale};
        assert_placed(&seen->sheet, slot, camera, buffer->origin[0] != 0 ? 1e-5 : 0);
    }
}

/* Returns how many instances did not need writing. */
static size_t draw_and_check(view *seen, model *scene) {
    pila_instance_buffer *buffer = &seen->sheet.buffer;
    float alpha = (float)fmin(1, fmax(0, random_between(&scene->random, -0.1, 1.1)));
    if (random_chance(&scene->random, 0.03)) seen->older = *buffer;
    if (random_chance(&scene->random, 0.03)) *buffer = seen->older;
    assert_ok(PILA(world_write_instances)(scene->world, seen->group, alpha, buffer));
    assert_guards_hold(&seen->sheet, MAX_BODIES);
    upload(seen, scene->world);
    assert_matches_model(seen, scene, alpha);

    canvas full = plain_canvas_like(&seen->sheet);
    assert_ok(PILA(world_write_instances)(scene->world, seen->group, alpha, &full.buffer));
    assert_guards_hold(&full, full.buffer.count);
    assert_same_instances(&seen->sheet, &full);
    assert_same_instances(&seen->uploaded, &full);
    assert_bounds_hold(&seen->sheet, &full);
    end_canvas(&full);
    return buffer->count - buffer->written;
}

TEST(buffers_used_in_any_order_always_equal_a_full_write) {
    static model scene;
    static view views[VIEWS];
    size_t spared = 0;
    uint32_t tails = 0;
    for (int trial = 0; trial < 40; trial++) {
        begin_model(&scene, trial, 3 * trial);
        for (int i = 0; i < VIEWS; i++) begin_view(&views[i], &scene.random, i == 0);
        for (int action = 0; action < 500; action++) {
            describe_case("trial %d, action %d", trial, action);
            act_at_random(&scene);
            while (random_chance(&scene.random, 0.35)) {
                view *seen = &views[random_below(&scene.random, VIEWS)];
                spared += draw_and_check(seen, &scene);
                tails |= 1u << seen->sheet.buffer.count % 16;
            }
        }
        for (int i = 0; i < VIEWS; i++) {
            end_canvas(&views[i].sheet);
            end_canvas(&views[i].uploaded);
        }
        end_model(&scene);
    }
    assert_count(tails, 0xffff);
    assert_above((double)spared, 10000);
}
