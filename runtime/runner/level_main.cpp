#include "runner.h"

extern const es::Catalog es_run_catalog;

int main(int argc, char **argv) {
  return es::detail::run_scripts(es_run_catalog, {argv + 1, argv + argc}, es::detail::level_support());
}
