// Keys, the mouse and the clock.
#include "bot.h"
#include "picture.h"

#include "Player.h"

#include <es/saves.h>

#include <utility>

namespace {

constexpr const char *kSaveFile = "arena.sav";

class Window {
public:
  Window(Game &game, SDL_Renderer *renderer) : game_(game), session_(*game.session), renderer_(renderer) {}

  void run() {
    const double tick = game_.world.tick_length() * 1000;
    auto due = static_cast<double>(SDL_GetTicks64());
    while (take_events()) {
      const auto now = static_cast<double>(SDL_GetTicks64());
      // After a stall it goes on from now, and does not race to catch up.
      for (due = Max(due, now - 4 * tick); due <= now; due += tick) advance();
      draw(renderer_, game_, is_advancing_ ? static_cast<FLOAT>(1 - (due - now) / tick) : 1);
      SDL_Delay(4);
    }
  }

private:
  static bool is_down(SDL_Scancode key) { return SDL_GetKeyboardState(nullptr)[key] != 0; }

  bool take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const SDL_Scancode key = event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
      if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) return false;
      if (event.type == SDL_MOUSEMOTION) aim_ = floor_at(event.motion.x, event.motion.y);
      // A tap may be over before the next tick looks.
      if (event.type == SDL_MOUSEBUTTONDOWN) taps_ |= BUTTON_FIRE;
      if (key == SDL_SCANCODE_E) taps_ |= BUTTON_USE;
      if (key == SDL_SCANCODE_F5 || key == SDL_SCANCODE_F9) save_or_load(key == SDL_SCANCODE_F5);
    }
    return true;
  }

  void save_or_load(bool saves) try {
    if (!game_.is_in_charge) throw es::Error("only the host saves and loads");
    if (saves) {
      es::save_file(game_.world, kSaveFile);
    } else {
      es::load_file(game_.world, kSaveFile);
      session_.resync();
    }
    game_.print(saves ? "saved\n" : "loaded\n");
  } catch (const es::Error &error) {
    game_.print(std::string(error.what()) + "\n");
  }

  CPlayerAction person_action() {
    CPlayerAction action;
    const auto axis = [](SDL_Scancode less, SDL_Scancode more) {
      return (is_down(more) ? 1 : 0) - (is_down(less) ? 1 : 0);
    };
    action.pa_vTranslation =
        FLOAT3D(axis(SDL_SCANCODE_A, SDL_SCANCODE_D), 0, axis(SDL_SCANCODE_W, SDL_SCANCODE_S));
    if (const CEntity *player = session_.player())
      DirectionVectorToAngles(aim_ - player->GetPlacement().pl_PositionVector, action.pa_aViewRotation);
    action.pa_ulButtons = std::exchange(taps_, 0);
    if (SDL_GetMouseState(nullptr, nullptr) != 0 || is_down(SDL_SCANCODE_SPACE))
      action.pa_ulButtons |= BUTTON_FIRE;
    if (is_down(SDL_SCANCODE_E)) action.pa_ulButtons |= BUTTON_USE;
    return action;
  }

  void advance() {
    is_advancing_ = false;
    try {
      if (is_down(SDL_SCANCODE_R)) {
        session_.rewind(2);
        session_.poll();
        return;
      }
    } catch (const es::Error &) {
      if (game_.news.empty() || game_.news.back() != "only the host rewinds")
        game_.print("only the host rewinds\n");
    }
    is_advancing_ = session_.step(game_.is_played_by_bot ? bot_action(game_.world, session_.player())
                                                         : person_action()) > 0;
  }

  Game &game_;
  es::sync::Session &session_;
  SDL_Renderer *renderer_;
  FLOAT3D aim_;
  ULONG taps_ = 0;
  bool is_advancing_ = false;
};

} // namespace

bool play_in_window(Game &game) {
#ifdef __linux__
  // SDL would try each driver in turn, and some of them complain.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return false;
#endif
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  std::atexit(SDL_Quit);
  // Without a display, SDL falls back on a driver that shows nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  SDL_Window *window = nullptr;
  SDL_Renderer *renderer = nullptr;
  if (driver == "offscreen" || driver == "dummy" ||
      SDL_CreateWindowAndRenderer(kWidth, kHeight, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0)
    return false;
  SDL_SetWindowTitle(window, "arena");
  SDL_RenderSetLogicalSize(renderer, kWidth, kHeight);
  Window(game, renderer).run();
  return true;
}
