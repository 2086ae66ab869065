/* Leaning towers of 20,000 blocks in all, drawn with one instanced call from a mapped buffer. */
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <pila/pila.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 25, HEIGHT = 32, INSTANCES = SIDE * SIDE * HEIGHT + 1, MATRIX_BYTES = 64 };

/* The cube, from -1 to 1, is one strip of triangles. A corner's three bits are its x, y and z. */
static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in mat4 model;\n"
    "uniform float aspect, turn;\n"
    "out vec3 place; flat out vec3 colour;\n"
    "const int strip[14] = int[](0, 1, 2, 3, 7, 1, 5, 0, 4, 2, 6, 7, 4, 5);\n"
    "mat2 rotation(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }\n"
    "void main() {\n"
    "    vec3 corner = 2.0 * vec3(ivec3(strip[gl_VertexID]) >> ivec3(0, 1, 2) & 1) - 1.0;\n"
    "    place = (model * vec4(corner, 1)).xyz;\n"
    "    float hue = 0.009 * float(gl_InstanceID);\n"
    "    colour = gl_InstanceID == 0 ? vec3(0.8) : 0.6 + 0.35 * cos(hue + vec3(0, 2, 4));\n"
    "    vec3 seen = place;\n"
    "    seen.xz = rotation(turn) * seen.xz;\n"
    "    seen.yz = rotation(0.5) * seen.yz;\n"
    "    seen.z -= 150.0;\n"
    "    gl_Position = vec4(2.4 * seen.x / aspect, 2.4 * seen.y, -seen.z - 2.0, -seen.z);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "in vec3 place; flat in vec3 colour; out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));\n"
    "    pixel = vec4(colour * (0.65 + 0.35 * dot(normal, vec3(0.48, 0.8, 0.36))), 1);\n"
    "}\n";

static void stop(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void check(pila_status status) {
    if (status != PILA_OK) stop(pila_last_error());
}

static void add_box(pila3_world *world, pila_body_type type, pila_vec3 position, pila_vec3 half) {
    pila3_body_def box = pila3_body_def_default();
    box.type = type;
    box.shape = pila3_box(half.x, half.y, half.z);
    box.scale = half;
    box.position = position;
    check(pila3_body_create(world, &box, &(pila_body){0}));
}

static pila3_world *make_world(void) {
    pila3_world_def def = pila3_world_def_default();
    def.settings.max_steps_per_frame = 4;
    pila3_world *world;
    check(pila3_world_create(&def, &world));
    add_box(world, PILA_BODY_STATIC, (pila_vec3){0, -1, 0}, (pila_vec3){70, 1, 70});
    for (int i = 0; i < SIDE * SIDE * HEIGHT; i++) {
        int column = i / HEIGHT % SIDE - SIDE / 2, row = i / HEIGHT / SIDE - SIDE / 2;
        float y = 0.5f * (float)(i % HEIGHT) + 0.25f, spread = 3.5f + 0.02f * y;
        add_box(world, PILA_BODY_DYNAMIC,
                (pila_vec3){spread * (float)column, y, spread * (float)row},
                (pila_vec3){0.6f, 0.25f, 0.6f});
    }
    return world;
}

static GLFWwindow *open_window(void) {
    if (!glfwInit()) stop("GLFW cannot start: is there a display?");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "Pila", NULL, NULL);
    if (!window) stop("There is no window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.1f, 0.11f, 0.13f, 1);
    return window;
}

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint use_shaders(void) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) stop("The shaders do not link");
    glUseProgram(program);
    return program;
}

/* A matrix is four attributes, one for each column, that advance once an instance. */
static void bind_instance_buffer(void) {
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, INSTANCES * MATRIX_BYTES, NULL, GL_STREAM_DRAW);
    for (GLuint column = 0; column < 4; column++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
        const void *offset = (const void *)(column * sizeof(float[4]));
        glEnableVertexAttribArray(column);
        glVertexAttribPointer(column, 4, GL_FLOAT, GL_FALSE, MATRIX_BYTES, offset);
        glVertexAttribDivisor(column, 1);
    }
}

static void draw_world(const pila3_world *world, float alpha) {
    pila_instance_buffer boxes = {.capacity = INSTANCES};
    boxes.data = glMapBufferRange(GL_ARRAY_BUFFER, 0, INSTANCES * MATRIX_BYTES,
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    check(pila3_world_write_instances(world, 0, alpha, &boxes));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, (GLsizei)boxes.count);
}

static void begin_picture(GLFWwindow *window, GLuint program, double seconds) {
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glUniform1f(glGetUniformLocation(program, "aspect"), (float)width / (float)height);
    glUniform1f(glGetUniformLocation(program, "turn"), (float)(0.5 + 0.05 * seconds));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

int main(void) {
    pila3_world *world = make_world();
    GLFWwindow *window = open_window();
    GLuint program = use_shaders();
    bind_instance_buffer();

    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        double now = glfwGetTime();
        pila_frame frame;
        check(pila3_world_advance(world, now - before, &frame));
        before = now;

        begin_picture(window, program, now);
        draw_world(world, frame.alpha);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    glfwTerminate();
    pila3_world_destroy(world);
    return 0;
}
