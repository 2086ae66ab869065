/* Choosing the next call, and the calls that act on the whole world. */
#include "support/digest.h"
#include "support/play_calls.h"

static pila_status after_frame(player *self, pila_status status) {
    self->digest += digest_events(self->world, self->digested_step);
    self->digested_step = stats_of(self->world).steps;
    return status;
}

static pila_status step(player *self, script *bytes) {
    (void)bytes;
    return after_frame(self, PILA(world_step)(self->world));
}

static pila_status advance(player *self, script *bytes) {
    if (self->never_advances) return step(self, bytes);
    pila_frame frame;
    double seconds = read_number(bytes, 0, 0.125f);
    pila_status status =
        PILA(world_advance)(self->world, self->frame_unfinished ? 0 : seconds, &frame);
    self->frame_unfinished = status == PILA_ERROR_MEMORY;
    return after_frame(self, status);
}

static pila_status change_world(player *self, script *bytes) {
    pila_settings settings = settings_of(self->world);
    switch (read_below(bytes, 16)) {
    case 0: return PILA(world_set_gravity)(self->world, read_vec(bytes, -16, 4));
    case 1: return PILA(world_shift_origin)(self->world, read_vec(bytes, -1, 1));
    case 2: settings.step_seconds = read_number(bytes, 0x1p-8f, 0x9p-8f); break;
    case 3: settings.substeps = 1 + (int)read_below(bytes, 6); break;
    case 4: settings.iterations = 1 + (int)read_below(bytes, 3); break;
    case 5: settings.solver = read_one_in(bytes, 4) ? PILA_SOLVER_PLAIN : PILA_SOLVER_SOFT; break;
    case 6: settings.sleep = !read_one_in(bytes, 4); break;
    case 7: settings.contact_hertz = read_number(bytes, 0, 64); break;
    case 8: settings.contact_damping_ratio = read_number(bytes, 0, 16); break;
    case 9: settings.max_push_speed = read_number(bytes, 0, 8); break;
    case 10: settings.min_bounce_speed = settings.min_hit_speed = read_number(bytes, 0, 2); break;
    case 11: settings.sleep_speed = read_number(bytes, 0, 2); break;
    case 12: settings.sleep_seconds = read_number(bytes, 0, 0.125f); break;
    case 13: settings.max_speed = read_number(bytes, 0, 256); break;
    case 14: settings.max_spin = read_number(bytes, 0, 256); break;
    default: settings.max_contacts = bytes->hostility ? read_below(bytes, 256) : 0; break;
    }
    return PILA(world_set_settings)(self->world, &settings);
}

static pila_status roll_back(player *self, script *bytes) {
    if (self->never_restores) return PILA_OK;
    bool captures = !read_one_in(bytes, 3);
    pila_status status = captures ? PILA(world_capture)(self->world, &self->snapshot)
                                  : PILA(world_restore)(self->world, self->snapshot);
    if (status) return status;
    if (captures) self->captured_cast = self->cast;
    self->cast = self->captured_cast;
    self->digested_step = stats_of(self->world).steps;
    return PILA_OK;
}

pila_status play_call(player *self, script *bytes) {
    /* A call is listed more often to make it more likely. */
    static pila_status (*const calls[])(player *, script *) = {step,
                                                               step,
                                                               step,
                                                               step,
                                                               step,
                                                               step,
                                                               advance,
                                                               advance,
                                                               play_create,
                                                               play_create,
                                                               play_create,
                                                               play_create,
                                                               play_destroy,
                                                               play_move,
                                                               play_move,
                                                               play_move,
                                                               play_change,
                                                               play_change,
                                                               play_change,
                                                               play_rebuild,
                                                               play_rebuild,
                                                               play_join,
                                                               play_join,
                                                               play_joint,
                                                               play_joint,
                                                               change_world,
                                                               roll_back,
                                                               play_cast_ray,
                                                               play_probe,
                                                               play_probe,
                                                               play_list_bodies,
                                                               play_list_parts,
                                                               play_read_contacts,
                                                               play_read_body,
                                                               play_draw};
    pila_status status = calls[read_below(bytes, COUNT_OF(calls))](self, bytes);
    release_made_geometry(self);
    assert_valid(self->world);
    return status;
}

void play_calls(player *self, script *bytes, int count) {
    for (int i = 0; i < count; i++) self->digest += play_call(self, bytes);
}

void assert_cast_is_finite(const player *self) {
    for (int i = 0; i < CAST_SIZE; i++) {
        if (!PILA(body_exists)(self->world, self->cast.bodies[i])) continue;
        motion now = motion_of(self->world, self->cast.bodies[i]);
        assert_that(isfinite(length(now.position) + length(now.velocity) + length(now.spin)));
        assert_near(hypot(length(now.rotation.axis), now.rotation.w), 1, 1e-3);
    }
}

void assert_players_agree(const player *a, const player *b) {
    assert_that(hash_of(a->world) == hash_of(b->world));
    assert_that(a->digest == b->digest);
}

void end_player(player *self) {
    end_world(self->world);
    pila_snapshot_destroy(self->snapshot);
}
