#include "description/text_form.h"
#include "entities/entity_access.h"
#include <es/shared/text.h>

#include <cmath>

namespace {

/// Times are sums of inexact tick lengths, so one that should be on a frame's edge may fall just short of it.
constexpr double kTolerance = 1e-6;

} // namespace

void CAnimObject::SetData(CAnimData *data) {
  data_ = data;
  PlayAnim(0, AOF_LOOPING);
}

void CAnimObject::SetData_t(const CTFileName &path) {
  std::string problem;
  const es::AssetPointer data =
      path.Length() == 0 ? nullptr : es::detail::current_core().stock.obtain(kind_, path.view(), problem);
  if (!problem.empty()) ThrowF_t("cannot load \"%s\": %s", path, problem);
  SetData(data.get());
}

void CAnimObject::PlayAnim(INDEX animation, ULONG flags) {
  const double progress = (flags & AOF_NORESTART) != 0 && animation == animation_ ? passed() : 0;
  animation_ = animation;
  flags_ = static_cast<UWORD>(flags & (AOF_LOOPING | AOF_PAUSED));
  time_ = IsPaused() != FALSE ? progress : data_.now() - progress;
}

void CAnimObject::PauseAnim() { PlayAnim(animation_, flags_ | AOF_PAUSED | AOF_NORESTART); }

void CAnimObject::ContinueAnim() { PlayAnim(animation_, (flags_ & ~AOF_PAUSED) | AOF_NORESTART); }

es::Animation CAnimObject::describe(INDEX animation) const {
  const es::Animation found =
      animation >= 0 && animation < GetAnimsCt() ? data_->animation(animation) : es::Animation{{}, 0, 1, 0};
  return {found.name, found.first_frame, std::max(found.frame_count, 1),
          found.seconds_per_frame > 0 ? found.seconds_per_frame : 0};
}

FLOAT CAnimObject::GetAnimLength(INDEX animation) const {
  const es::Animation found = describe(animation);
  return static_cast<FLOAT>(found.frame_count * found.seconds_per_frame);
}

BOOL CAnimObject::IsAnimFinished() const {
  const es::Animation current = describe(animation_);
  return static_cast<BOOL>((flags_ & AOF_LOOPING) == 0 &&
                           passed() + kTolerance >= current.frame_count * current.seconds_per_frame);
}

INDEX CAnimObject::GetFrame() const {
  const es::Animation current = describe(animation_);
  if (current.seconds_per_frame == 0) return current.first_frame;
  const double frames = std::floor(std::max(0.0, passed() + kTolerance) / current.seconds_per_frame);
  const double frame = (flags_ & AOF_LOOPING) != 0 ? std::fmod(frames, current.frame_count)
                                                   : std::min(frames, current.frame_count - 1.0);
  return current.first_frame + static_cast<INDEX>(frame);
}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each member copes with it.
CSoundObject &CSoundObject::operator=(const CSoundObject &other) {
  data_ = other.data_;
  start_ = other.start_;
  flags_ = other.flags_;
  return *this;
}

void CSoundObject::Play(CSoundData *data, ULONG flags) {
  data_ = data;
  start_ = data_.now();
  flags_ = flags;
}

BOOL CSoundObject::IsPlaying() const {
  return static_cast<BOOL>(
      data_ && ((flags_ & SOF_LOOP) != 0 || data_.now() - start_ + kTolerance < data_->duration()));
}

namespace es {
namespace detail {

/// An object as text is its quoted path, then its numbers. A path alone, without quotes, starts it now.
struct PlaybackText {
  static void print(const CAnimObject &object, TextForm &out) {
    print(object.data_, out, object.animation_, object.time_, object.flags_);
  }
  static void print(const CSoundObject &object, TextForm &out) {
    print(object.data_, out, object.start_, object.flags_);
  }

  static bool is_blank(const CAnimObject &object) {
    return (!object.data_ || object.data_->path().empty()) && object.animation_ == 0 && object.time_ == 0 &&
           !std::signbit(object.time_) && object.flags_ == AOF_LOOPING;
  }

  static bool take(std::string_view &text, CAnimObject &object) {
    const bool is_bare = !trimmed(text).starts_with('"');
    if (!take_asset(text, object.kind_, object.data_)) return false;
    object.PlayAnim(0, AOF_LOOPING);
    return is_bare || (take_number(text, object.animation_) && take_time(text, object.time_) &&
                       take_number(text, object.flags_));
  }

  static bool take(std::string_view &text, CSoundObject &object) {
    const bool is_bare = !trimmed(text).starts_with('"');
    if (!take_asset(text, ComponentKind::Sound, object.data_)) return false;
    object.Play(object.data_.get(), SOF_NONE);
    return is_bare || (take_time(text, object.start_) && take_number(text, object.flags_));
  }

private:
  template <class... Numbers>
  static void print(const AssetPointer &asset, TextForm &out, Numbers... numbers) {
    out.string(asset ? std::string_view(asset->path()) : "");
    ((out.text += ' ', out.number(numbers)), ...);
  }

  template <class T> static bool take_number(std::string_view &text, T &number) {
    return parse_numbers(value_type<T>, take_word(text), &number);
  }
  static bool take_time(std::string_view &text, double &time) {
    return take_number(text, time) && std::isfinite(time);
  }

  static bool take_asset(std::string_view &text, ComponentKind kind, AssetPointer &asset) {
    std::string path;
    if (!trimmed(text).starts_with('"'))
      path = trimmed(std::exchange(text, {}));
    else if (!take_quoted(text, path))
      return false;
    if (path.find('\0') != std::string::npos) return false;
    std::string problem;
    asset = path.empty() ? nullptr : current_core().stock.obtain(kind, path, problem);
    return problem.empty();
  }
};

bool is_blank(const CModelObject &model) {
  return PlaybackText::is_blank(model) && PlaybackText::is_blank(model.mo_toTexture);
}

} // namespace detail

using detail::PlaybackText;

std::string ValueTraits<CAnimObject>::print(const CAnimObject &object) {
  detail::TextForm out;
  PlaybackText::print(object, out);
  return std::move(out.text);
}

bool ValueTraits<CAnimObject>::parse(std::string_view text, CAnimObject &object) {
  return PlaybackText::take(text, object) && detail::trimmed(text).empty();
}

std::string ValueTraits<CModelObject>::print(const CModelObject &object) {
  detail::TextForm out;
  PlaybackText::print(object, out);
  out.text += ' ';
  PlaybackText::print(object.mo_toTexture, out);
  return std::move(out.text);
}

bool ValueTraits<CModelObject>::parse(std::string_view text, CModelObject &object) {
  return PlaybackText::take(text, object) && ValueTraits<CAnimObject>::parse(text, object.mo_toTexture);
}

std::string ValueTraits<CSoundObject>::print(const CSoundObject &object) {
  detail::TextForm out;
  PlaybackText::print(object, out);
  return std::move(out.text);
}

bool ValueTraits<CSoundObject>::parse(std::string_view text, CSoundObject &object) {
  return PlaybackText::take(text, object) && detail::trimmed(text).empty();
}

} // namespace es
