// Looking into entities, and watching a world.
#include "fixture.h"

#include "Walker.h"

#include <es/chrome_trace.h>
#include <es/inspect.h>

#include <sstream>

namespace {

using Inspecting = WorldFixture;

TEST_F(Inspecting, DescribeShowsFramesLocalsAwaitedEventsAndTheTimer) {
  auto *walker = world->create<CWalker>();
  walker->m_strName = "Bob";
  walker->m_penFriend = start();
  walker->Initialize();
  run(3);
  const std::string file = CWalker::es_class.module->source;
  EXPECT_TRUE(file.ends_with("Walker.es"));
  EXPECT_EQ(es::describe(*walker),
            CTString(0,
                     "CWalker #1 \"Bob\"\n"
                     "  CWalker::Walk at %s:%u: autowait for ETimer\n"
                     "    penCompanion = #2\n"
                     "    iStep = 2\n"
                     "  CWalker::Main at %s:%u: wait for EBegin, EReturn, EHalt\n"
                     "  timer: tick 4, 1 from now\n",
                     file, line_of("Walker.es", "between steps"), file, line_of("Walker.es", "while walking"))
                .view());
}

TEST_F(Inspecting, DescribeSaysWhyNothingRuns) {
  const CEntityPointer walker = world->create<CWalker>();
  EXPECT_EQ(es::describe(*walker), "CWalker #1\n  not initialised\n");
  walker->Initialize();
  walker->HandleEvent(EHalt());
  EXPECT_EQ(es::describe(*walker), "CWalker #1\n  no procedure is running\n");
  walker->Destroy();
  EXPECT_TRUE(contains(es::describe(*walker), "CWalker #1, destroyed\n"));
  EXPECT_TRUE(contains(es::describe(*start()), "  no timer\n"));
}

TEST_F(Inspecting, AnEntityWithoutAStackHasNoFramesOrTimer) {
  const CEntity *plain = world->create("Plain");
  EXPECT_TRUE(es::stack_of(*plain).empty());
  EXPECT_EQ(es::timer_of(*plain), std::nullopt);
}

class Recorder final : public es::Observer {
public:
  void on_create(const CEntity & /*entity*/) override { seen += "create,"; }
  void on_destroy(const CEntity & /*entity*/) override { seen += "destroy,"; }
  void on_send(const CEntity & /*receiver*/, const CEntityEvent &event) override {
    seen += "send " + es::event_name(event) + ",";
  }
  void on_dispatch(const CEntity & /*receiver*/, const CEntityEvent &event) override {
    seen += es::event_name(event) + ",";
  }
  void on_transition(const CEntity & /*entity*/, es::Transition transition) override {
    constexpr const char *kNames[]{"start,", "wait,", "resume,", "jump,", "call,", "return,"};
    seen += kNames[static_cast<int>(transition)];
  }

  std::string take() { return std::exchange(seen, {}); }

private:
  std::string seen;
};

using Observing = WorldFixture;

TEST_F(Observing, SeesEverySendDispatchAndTransitionUntilTakenOff) {
  Recorder recorder;
  world->set_observer(&recorder);
  auto *walker = start<CWalker>();
  EXPECT_EQ(recorder.take(), "create,start,EVoid,wait,EBegin,call,EVoid,wait,EBegin,");
  run(2);
  EXPECT_EQ(recorder.take(), "ETimer,resume,wait,EBegin,");
  walker->SendEvent(EHalt());
  world->drain();
  walker->Destroy();
  EXPECT_EQ(recorder.take(), "send EHalt,EHalt,resume,return,EVoid,destroy,");
  world->set_observer(nullptr);
  start();
  EXPECT_EQ(recorder.take(), "");
}

TEST_F(Observing, SeesJumps) {
  Recorder recorder;
  CEntity *entity = world->create("Everything");
  world->set_observer(&recorder);
  entity->Initialize();
  world->set_observer(nullptr);
  EXPECT_EQ(recorder.take(), "start,EVoid,jump,EVoid,wait,EBegin,");
}

/// The value of a key in one line of a trace, without its quotes.
std::string value_in(const std::string &record, const std::string &key) {
  const std::size_t from = record.find('"' + key + "\":") + key.size() + 3;
  if (record[from] == '"') return record.substr(from + 1, record.find('"', from + 1) - from - 1);
  return record.substr(from, record.find(',', from) - from);
}

class Tracing : public WorldFixture {
protected:
  Strings records() const {
    Strings result;
    std::istringstream lines(out.str());
    for (std::string line; std::getline(lines, line);)
      if (line.find("\"tid\"") != std::string::npos) result.push_back(line);
    return result;
  }

  std::ostringstream out;
};

TEST_F(Tracing, WritesNestedSlicesInGameTime) {
  {
    const es::ChromeTrace trace(*world, out);
    start<CWalker>();
    run(6);
  }
  EXPECT_TRUE(out.str().starts_with("{\"traceEvents\":[\n"));
  EXPECT_TRUE(out.str().ends_with("}\n]}\n"));
  Strings open;
  Strings deepest;
  std::vector<long long> timer_times;
  long long time = -1;
  for (const std::string &record : records()) {
    const long long previous = std::exchange(time, std::stoll(value_in(record, "ts")));
    EXPECT_GT(time, previous);
    const std::string name = value_in(record, "name");
    if (name == "ETimer") timer_times.push_back(time);
    if (value_in(record, "ph") == "B") open.push_back(name);
    if (open.size() > deepest.size()) deepest = open;
    if (value_in(record, "ph") != "E") continue;
    ASSERT_FALSE(open.empty());
    EXPECT_EQ(open.back(), name);
    open.pop_back();
  }
  EXPECT_EQ(open, Strings{});
  ASSERT_EQ(deepest.size(), 4U);
  EXPECT_EQ(deepest[0], "CWalker::Main");
  EXPECT_EQ(deepest[2], "CWalker::Walk");
  EXPECT_EQ(deepest[3], "autowait for ETimer, line " + std::to_string(line_of("Walker.es", "between steps")));
  EXPECT_EQ(timer_times, (std::vector{100'000LL, 200'000LL, 300'000LL}));
}

TEST_F(Tracing, GivesEachEntityATrackAndClosesItWhenItIsDestroyed) {
  CProbe *earlier = start();
  {
    const es::ChromeTrace trace(*world, out);
    start()->SendEvent(note(""));
    earlier->Destroy();
  }
  std::string first_track;
  for (const std::string &record : records())
    if (value_in(record, "tid") == "1") first_track += value_in(record, "ph");
  EXPECT_EQ(first_track, "MBBEEi");
  EXPECT_TRUE(contains(out.str(), R"("args":{"name":"CProbe #2"})"));
  EXPECT_TRUE(contains(out.str(), R"("name":"queued ENote")"));
}

TEST_F(Tracing, EscapesNamesAndTakesStrayBytesAsLatin1) {
  start()->m_strName = "a\n\xC3\xA9\xE9";
  {
    const es::ChromeTrace trace(*world, out);
  }
  EXPECT_TRUE(contains(out.str(), "CProbe #1 \\u0022a\\u000a\xC3\xA9\\u00e9\\u0022"));
}

} // namespace
