/* The columns of a 2D interpolation. */
#ifndef PILA_DRAW_GIVEN_POSES_H
#define PILA_DRAW_GIVEN_POSES_H

#include <pila/interpolate.h>

#include "draw/given_columns.h"

/* An angle takes the place of the sine, and leaves that of the cosine empty. */
static inline bool take_rotations(column_list *list, const pila2_poses *poses) {
    if (!poses->angle && (poses->cosine || poses->sine))
        return take_column(list, "sine", poses->sine) && take_column(list, "cosine", poses->cosine);
    if (poses->cosine || poses->sine)
        return pila_fail(list->call, PILA_ERROR_ARGUMENT,
                         "%s has both an angle and a cosine or sine: give one or the other",
                         list->owner);
    if (!take_column(list, "angle", poses->angle)) return false;
    *list->next++ = (pila_column){0};
    return true;
}

static inline bool take_poses(column_list *list, const pila2_poses *poses) {
    return take_stride(list, "position_stride", poses->position_stride) &&
           take_column(list, "x", poses->x) && take_column(list, "y", poses->y) &&
           take_stride(list, "rotation_stride", poses->rotation_stride) &&
           take_rotations(list, poses);
}

static inline bool take_scales(column_list *list, const pila2_scales *scales) {
    if (!scales->x && !scales->y) return true;
    return take_stride(list, "stride", scales->stride) && take_column(list, "x", scales->x) &&
           take_column(list, "y", scales->y);
}

#endif
