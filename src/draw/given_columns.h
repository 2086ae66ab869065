/* Checks another engine's columns, and lists them in the order that the kernel reads. */
#ifndef PILA_DRAW_GIVEN_COLUMNS_H
#define PILA_DRAW_GIVEN_COLUMNS_H

#include <stdio.h>

#include "draw/buffer.h"

typedef struct column_list {
    pila_call *call;
    size_t bodies;
    pila_column *next;
    const char *owner; /* of the fields to come, such as "job.previous" */
    size_t stride;     /* of the columns to come, in floats */
} column_list;

/* Names are joined only for a field that is wrong, as that costs more than drawing a small job. */
typedef struct field_name {
    char text[48];
} field_name;

static inline field_name name_of(const column_list *list, const char *field) {
    field_name name;
    snprintf(name.text, sizeof name.text, "%s.%s", list->owner, field);
    return name;
}

static inline bool take_stride(column_list *list, const char *field, size_t stride) {
    list->stride = stride ? stride / sizeof(float) : 1;
    return pila_stride_fits(stride, list->bodies) ||
           pila_check_stride(list->call, name_of(list, field).text, stride, list->bodies);
}

static inline bool take_column(column_list *list, const char *field, const float *at) {
    *list->next++ = (pila_column){at, list->stride};
    if (list->bodies == 0 || (at && (uintptr_t)at % sizeof(float) == 0)) return true;
    field_name name = name_of(list, field);
    return pila_check_pointer(list->call, name.text, at) &&
           pila_check_float_aligned(list->call, name.text, at);
}

#endif
