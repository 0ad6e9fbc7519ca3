// Draws each entity's collision box, with its present wait above it.
#include "picture.h"

#include "Breakable.h"
#include "Player.h"
#include "font.h"

#include <es/inspect.h>
#include <es/scene/host.h>

#include <array>
#include <utility>

namespace {

constexpr FLOAT kPixelsInAUnit = 28;
constexpr SDL_FPoint kCentre{kWidth / 2.0F, 350};
constexpr COLOR kFloor = 0x171A23FF, kBright = 0xE8EAF0FF, kDim = 0x98A0B8FF;
constexpr FLOAT kDot = 2;

SDL_FPoint pixel_at(const FLOAT3D &place) {
  return {kCentre.x + place(1) * kPixelsInAUnit, kCentre.y + place(3) * kPixelsInAUnit};
}

SDL_Color to_sdl(COLOR colour) {
  return {static_cast<Uint8>(colour >> 24), static_cast<Uint8>(colour >> 16), static_cast<Uint8>(colour >> 8),
          0xFF};
}

std::string_view glyph_of(char c) {
  const auto found = kGlyphs.find(static_cast<char>(SDL_toupper(c)));
  return found == kGlyphs.end() ? ".........." : found->second;
}

class Painter {
public:
  explicit Painter(SDL_Renderer *renderer) : renderer_(renderer) {}

  void fill(const SDL_FRect &area, COLOR colour) {
    const SDL_Color ink = to_sdl(colour);
    SDL_SetRenderDrawColor(renderer_, ink.r, ink.g, ink.b, ink.a);
    SDL_RenderFillRectF(renderer_, &area);
  }

  /// `anchor` is 0 for the left end at `at`, and 0.5 for the middle.
  void write(SDL_FPoint at, std::string_view text, COLOR colour, FLOAT anchor = 0) {
    const auto width_of = [](char c) { return static_cast<int>(glyph_of(c).size()) / kGlyphRows; };
    FLOAT width = 0;
    for (const char c : text) width += static_cast<FLOAT>(width_of(c) + 1) * kDot;
    at = {std::round(Clamp(at.x - width * anchor, 0.0F, kWidth - width)), std::round(at.y)};
    for (const char c : text) {
      for (int row = 0; row < kGlyphRows; ++row)
        for (int column = 0; column < width_of(c); ++column)
          if (glyph_of(c)[row * width_of(c) + column] == '#')
            fill(
                {at.x + static_cast<FLOAT>(column) * kDot, at.y + static_cast<FLOAT>(row) * kDot, kDot, kDot},
                colour);
      at.x += static_cast<FLOAT>(width_of(c) + 1) * kDot;
    }
  }

  void body(const CEntity &entity) {
    const Looks *looks = entity.GetTrait<Looks>();
    if (looks == nullptr || (entity.GetFlags() & ENF_HIDDEN) != 0) return;
    const CPlacement3D placement = es::scene::lerped_placement(entity);
    const bool is_brush = entity.GetRenderType() == CEntity::RT_BRUSH;
    FLOATmatrix3D turn;
    MakeRotationMatrix(turn, is_brush ? placement.pl_OrientationAngle : ANGLE3D());
    const FLOAT3D half = entity.GetCollisionBox().Size() / 2;
    std::array<SDL_Vertex, 4> corners{};
    for (int index = 0; index < 4; ++index) {
      const FLOAT3D corner(index % 2 == 0 ? -half(1) : half(1), 0, index < 2 ? -half(3) : half(3));
      corners[index] = {pixel_at(placement.pl_PositionVector + corner * turn), to_sdl(looks->m_colBody), {}};
    }
    constexpr std::array kTriangles{0, 1, 2, 1, 2, 3};
    SDL_RenderGeometry(renderer_, nullptr, corners.data(), 4, kTriangles.data(), 6);
    if (is_brush || looks->m_fFullHealth == 0) return;
    FLOAT3D ahead;
    placement.GetDirectionVector(ahead);
    const SDL_FPoint nose = pixel_at(placement.pl_PositionVector + ahead * (half(1) * 0.6F));
    fill({nose.x - 3, nose.y - 3, 6, 6}, kFloor);
  }

  void label(const CEntity &entity) {
    const FLOATaabbox3D box = entity.GetCollisionBox();
    SDL_FPoint at = pixel_at(es::scene::lerped_placement(entity).pl_PositionVector +
                             FLOAT3D(0, 0, box.IsEmpty() ? 0 : box.Min()(3)));
    const Looks *looks = entity.GetTrait<Looks>();
    const Breakable *breakable = entity.GetTrait<Breakable>();
    const auto *living = dynamic_cast<const CLiveEntity *>(&entity);
    if (looks != nullptr && looks->m_fFullHealth > 0 && (breakable != nullptr || living != nullptr)) {
      const FLOAT health = breakable != nullptr ? breakable->m_fHealth : living->GetHealth();
      at.y -= 8;
      fill({at.x - 16, at.y, 32, 4}, 0x3A3F52FF);
      fill({at.x - 16, at.y, 32 * Clamp(health / looks->m_fFullHealth, 0.0F, 1.0F), 4}, 0x58D68DFF);
    }
    const es::StrandInfo first = es::strands_of(entity);
    // The first arm of each race in these scripts is the one that does the work.
    const es::StrandInfo *strand = &first;
    while (!strand->children.empty() && strand->children.front().kind == es::StrandInfo::Kind::Arm)
      strand = &strand->children.front();
    if (strand->frames.empty()) return;
    const es::FrameInfo &frame = strand->frames.front();
    // There are too many bullets for two lines each.
    if (IsOfClass(&entity, "Bullet") != FALSE) return write({at.x, at.y - 14}, "race", 0x59607AFF, 0.5F);
    std::string awaits = frame.awaits;
    if (const std::size_t begin = awaits.find("EBegin, "); begin != std::string::npos)
      awaits.erase(begin, std::strlen("EBegin, "));
    write({at.x, at.y - 28}, frame.procedure.substr(1), kBright, 0.5F);
    write({at.x, at.y - 14}, awaits, kDim, 0.5F);
  }

private:
  SDL_Renderer *renderer_;
};

} // namespace

FLOAT3D floor_at(int x, int y) {
  return FLOAT3D(static_cast<FLOAT>(x) - kCentre.x, 0, static_cast<FLOAT>(y) - kCentre.y) / kPixelsInAUnit;
}

void draw(SDL_Renderer *renderer, Game &game, FLOAT ratio) {
  Painter painter(renderer);
  painter.fill({0, 0, kWidth, kHeight}, kFloor);
  es::scene::render(game.world, ratio, [&] {
    for (const CEntity *entity : game.world.entities()) painter.body(*entity);
    for (const CEntity *entity : game.world.entities()) painter.label(*entity);
  });
  std::string status = "tick " + std::to_string(game.world.now());
  for (const CPlayerEntity *player : es::sync::players(game.world))
    status += CTString(0, "    kills of %s: %d", player->GetName(),
                       dynamic_cast<const CPlayer &>(*player).m_ctKills);
  painter.write({10, 712}, status, kBright);
  painter.write(
      {10, 740},
      "WASD: walk    mouse: aim and fire    E: use    F5: save    F9: load    hold R: rewind    Esc: quit",
      kDim);
  FLOAT line = 708;
  for (const std::string &text : game.news)
    painter.write({kWidth - 10.0F, std::exchange(line, line + 16)}, text, 0xE8D44DFF, 1);
  SDL_RenderPresent(renderer);
}
