/* A 3D instance as a renderer takes it. */
#ifndef PILA_DRAW_AFFINE_H
#define PILA_DRAW_AFFINE_H

#include "draw/instance.h"

INLINE affine affine_of(const instance *drawn) {
    basis axes = basis_of_scaled(drawn->at.rotation, drawn->two);
    vec x = vec_scale(axes.x, drawn->scale.x), y = vec_scale(axes.y, drawn->scale.y);
    vec z = vec_scale(axes.z, drawn->scale.z), at = drawn->at.position;
    return (affine){{{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}}};
}

INLINE trs trs_of(const instance *drawn) {
    vec at = drawn->at.position, scale = drawn->scale;
    rotor q = drawn->at.rotation;
    return (trs){
        {at.x, at.y, at.z}, {q.sine.x, q.sine.y, q.sine.z, q.cosine}, {scale.x, scale.y, scale.z}};
}

#endif
