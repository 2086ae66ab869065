/* The columns of a 3D interpolation. */
#ifndef PILA_DRAW_GIVEN_POSES_H
#define PILA_DRAW_GIVEN_POSES_H

#include <pila/interpolate.h>

#include "draw/given_columns.h"

static inline bool take_poses(column_list *list, const pila3_poses *poses) {
    return take_stride(list, "position_stride", poses->position_stride) &&
           take_column(list, "x", poses->x) && take_column(list, "y", poses->y) &&
           take_column(list, "z", poses->z) &&
           take_stride(list, "rotation_stride", poses->rotation_stride) &&
           take_column(list, "qx", poses->qx) && take_column(list, "qy", poses->qy) &&
           take_column(list, "qz", poses->qz) && take_column(list, "qw", poses->qw);
}

static inline bool take_scales(column_list *list, const pila3_scales *scales) {
    if (!scales->x && !scales->y && !scales->z) return true;
    return take_stride(list, "stride", scales->stride) && take_column(list, "x", scales->x) &&
           take_column(list, "y", scales->y) && take_column(list, "z", scales->z);
}

#endif
