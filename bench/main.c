/* pila-bench: picks the command, and gives the help. */
#include "cli/fail.h"
#include "commands/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct command {
    const char *name;
    command_bit bit;
    int (*run)(const options *options);
    const char *summary, *details;
} command;

static const command commands[] = {
    {"run", COMMAND_RUN, command_run, "step a scene, time each stage and draw it",
     "Frames come at 144 Hz, and each writes the instance matrices. SCENE defaults to pyramids."},
    {"time", COMMAND_TIME, command_time, "time the library's parts with Google Benchmark",
     "With no SCENE it runs a standard set, in 2D and 3D. Every --benchmark_* flag is passed on:\n"
     "try --benchmark_list_tests and --benchmark_filter=REGEX."},
    {"sweep", COMMAND_SWEEP, command_sweep, "weigh each solver setting's time against its error",
     "It tries every combination of the lists. By default those are the plain solver at 3, 10 and\n"
     "50 iterations and the soft one at 1, on half a second of stack."},
    {"compare", COMMAND_COMPARE, command_compare,
     "check every back end against scalar, and against the reference",
     "All must give the same bits at every step. SCENE defaults to mixed, with 1000 bodies."},
    {"peers", COMMAND_PEERS, command_peers, "run a scene in Pila and in other engines, in turn",
     "Each has one thread. SCENE defaults to pyramids."},
    {"cores", COMMAND_CORES, command_cores,
     "measure a scene on two threads, and model it on up to 64",
     "The model replays the jobs of each step, as they were timed on one core. SCENE defaults to "
     "pile."},
    {0}};

static void print_scenes(void) {
    puts("\nSCENE is a CSV file with a body on each row, a saved world (- reads either from\n"
         "standard input), or one of:");
    for (const scene_recipe *recipe = scene_recipes; recipe->name; recipe++)
        printf("  %-9s %s (N = %zu, %d steps)\n", recipe->name, recipe->summary, recipe->size,
               recipe->steps);
}

static void print_help(void) {
    puts("Measures and verifies Pila.\n\n"
         "usage: pila-bench COMMAND [SCENE] [OPTION]...\n"
         "       pila-bench [COMMAND] --help\n"
         "       pila-bench --version\n\nCOMMAND is one of:");
    for (const command *command = commands; command->name; command++)
        printf("  %-9s %s\n", command->name, command->summary);
    print_scenes();
    puts("\nThe exit status is 0 if all is well, 1 if a check fails, and 2 after an error.");
}

static void print_command_help(const command *command) {
    printf("usage: pila-bench %s [SCENE] [OPTION]...\n\nThis will %s.\n%s\n\n", command->name,
           command->summary, command->details);
    options_print_help(command->bit);
    print_scenes();
}

static bool is_given(const char *flag, int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], flag) == 0) return true;
    return false;
}

static const command *find_command(const char *name) {
    for (const command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0) return command;
    return NULL;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) fail("no command given; see pila-bench --help");
    const command *command = find_command(argv[1]);
    if (is_given("--help", argc, argv) || is_given("-h", argc, argv)) {
        command ? print_command_help(command) : print_help();
        return EXIT_SUCCESS;
    }
    if (is_given("--version", argc, argv)) {
        printf("pila-bench %s\n", pila_version());
        return EXIT_SUCCESS;
    }
    if (!command && scene_find(argv[1]))
        fail("'%s' is a scene, and a command comes first: pila-bench run %s", argv[1], argv[1]);
    if (!command) fail("there is no command '%s'; see pila-bench --help", argv[1]);

    options options = options_parse(command->bit, command->name, argc - 2, argv + 2);
    int status = command->run(&options);
    free(options.benchmark_flags);
    return status;
}

int main(int argc, char **argv) {
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output: %s", strerror(errno));
    return status;
}
