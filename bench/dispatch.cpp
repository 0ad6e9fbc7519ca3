// Sending and dispatching events, and calling and returning.
#include "Dispatcher.h"
#include "measure.h"

#include <es/world.h>

namespace {

constexpr int kBatch = 100;

template <class Event> void send_and_dispatch(benchmark::State &state) {
  es::World world;
  CEntity *entity = world.create<CDispatcher>();
  entity->Initialize();
  measure(state, kBatch, [&] {
    for (int sent = 0; sent < kBatch; ++sent) {
      Event event;
      event.iValue = 1;
      entity->SendEvent(event);
    }
    world.drain();
  });
}

void autocall_and_return(benchmark::State &state) {
  es::World world;
  CEntity *entity = world.create<CDispatcher>();
  entity->Initialize();
  measure(state, kBatch, [&] {
    entity->SendEvent(EBurst());
    world.drain();
  });
}

BENCHMARK(send_and_dispatch<EBottom>)->Name("dispatch/bottom");
BENCHMARK(send_and_dispatch<ETop>)->Name("dispatch/top");
BENCHMARK(autocall_and_return)->Name("autocall");

} // namespace
