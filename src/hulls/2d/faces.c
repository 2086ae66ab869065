/* Writes the mesh as a polygon. Pruning has left no collinear edges to merge. */
#include "hulls/builder.h"

void PILA_N(hull_write_faces)(const hull_builder *builder, polytope *hull) {
    const hull_mesh *mesh = &builder->mesh;
    uint32_t count = mesh->facet_count;
    ASSERT(count <= MAX_HULL_VERTICES);
    hull->vertex_count = hull->face_count = count;
    hull->face_starts[0] = 0;
    const mesh_facet *edge = &mesh->facets[0];
    for (uint32_t f = 0; f < count; f++, edge = &mesh->facets[edge->neighbours[0]]) {
        vec from = vec_in(mesh->vertices[edge->vertices[0]].point);
        vec to = vec_in(mesh->vertices[edge->vertices[1]].point);
        dvec normal = dvec_normalise(dvec_cross(dvec_sub(dvec_of(to), dvec_of(from)), DVEC_Z));
        hull->vertices[f] = from;
        for (int k = 0; k < AXES; k++) hull->normals[f][k] = normal.at[k];
        hull->corners[2 * f] = f;
        hull->corners[2 * f + 1] = (f + 1) % count;
        hull->face_starts[f + 1] = 2 * (f + 1);
    }
}
