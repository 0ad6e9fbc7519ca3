// In a folder of its own, so that only a program that calls one of these links them.
#include <es/detail/standard_instances.h>

ES_DETAIL_STANDARD_INSTANCES(template)
