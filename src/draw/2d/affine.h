/* A 2D instance as a renderer takes it: in the plane z = 0, and turned about z. */
#ifndef PILA_DRAW_AFFINE_H
#define PILA_DRAW_AFFINE_H

#include "draw/instance.h"

INLINE affine affine_of(const instance *drawn) {
    basis axes = basis_of_scaled(drawn->at.rotation, drawn->two);
    vec x = vec_scale(axes.x, drawn->scale.x), y = vec_scale(axes.y, drawn->scale.y);
    vec at = drawn->at.position;
    return (affine){
        {{x.x, y.x, zero(), at.x}, {x.y, y.y, zero(), at.y}, {zero(), zero(), one(), zero()}}};
}

/* Of the two quaternions for an angle, the one whose w is not negative. */
INLINE trs trs_of(const instance *drawn) {
    vec at = drawn->at.position, scale = drawn->scale;
    rotor q = rotor_scale(drawn->at.rotation, sign_of(drawn->at.rotation.cosine));
    return (trs){
        {at.x, at.y, zero()}, {zero(), zero(), q.sine, q.cosine}, {scale.x, scale.y, one()}};
}

#endif
