// Objects that play an asset. They store when playing began and work out the rest when asked, so they cost
// nothing per tick.
#pragma once

#include <es/asset.h>
#include <es/vocabulary/string.h>

class CEntity;

namespace es::detail {
struct PlaybackText;
} // namespace es::detail

using CAnimData = es::Asset;
using CModelData = es::Asset;
using CTextureData = es::Asset;
using CSoundData = es::Asset;

inline constexpr ULONG AOF_PAUSED = 1U << 0;
inline constexpr ULONG AOF_LOOPING = 1U << 1;
/// If the animation is the current one already, let it go on.
inline constexpr ULONG AOF_NORESTART = 1U << 2;

class CAnimObject {
public:
  CAnimObject() = default;

  /// Starts the first animation of the data, which may be null.
  void SetData(CAnimData *data);
  /// Loads through the current world's stock. Throws `char *` if the host has no such file.
  void SetData_t(const CTFileName &path);
  CAnimData *GetData() const { return data_.get(); }

  /// An animation that the data lacks has no length and one frame.
  void PlayAnim(INDEX animation, ULONG flags);
  void StartAnim(INDEX animation) { PlayAnim(animation, AOF_LOOPING); }
  void PauseAnim();
  void ContinueAnim();
  BOOL IsPaused() const { return static_cast<BOOL>((flags_ & AOF_PAUSED) != 0); }

  INDEX GetAnim() const { return animation_; }
  INDEX GetAnimsCt() const { return data_ ? data_->animation_count() : 0; }
  FLOAT GetAnimLength(INDEX animation) const;
  FLOAT GetCurrentAnimLength() const { return GetAnimLength(animation_); }
  TIME GetPassedTime() const { return static_cast<TIME>(passed()); }
  /// A looping animation never is.
  BOOL IsAnimFinished() const;
  INDEX GetFrame() const;

protected:
  explicit CAnimObject(es::ComponentKind kind) : kind_(kind) {}

private:
  friend struct es::detail::PlaybackText;

  es::Animation describe(INDEX animation) const;
  double passed() const { return IsPaused() != FALSE ? time_ : data_.now() - time_; }

  es::AssetPointer data_;
  /// When the animation began or, while it is paused, how far it got.
  double time_ = 0;
  INDEX animation_ = 0;
  UWORD flags_ = AOF_LOOPING;
  es::ComponentKind kind_ = es::ComponentKind::Animation;
};

class CTextureObject : public CAnimObject {
public:
  CTextureObject() : CAnimObject(es::ComponentKind::Texture) {}
};

class CModelObject : public CAnimObject {
public:
  CModelObject() : CAnimObject(es::ComponentKind::Model) {}

  CTextureObject mo_toTexture;
};

/// A skeletal model. The runtime keeps its file and its animation; bones are the host's business.
class CModelInstance : public CAnimObject {
public:
  CModelInstance() : CAnimObject(es::ComponentKind::Model) {}

  void Clear() { SetData(nullptr); }
};

inline constexpr ULONG SOF_NONE = 0;
inline constexpr ULONG SOF_LOOP = 1U << 0;
inline constexpr ULONG SOF_3D = 1U << 1;

/// A channel on which an entity plays one sound at a time. The host reads it to make the noise.
class CSoundObject {
public:
  CSoundObject() = default;
  CSoundObject(const CSoundObject &) = default;
  /// The owner stays.
  CSoundObject &operator=(const CSoundObject &other);

  void Play(CSoundData *data, ULONG flags);
  void Stop() { Play(nullptr, SOF_NONE); }
  void Stop_internal() { Stop(); }
  BOOL IsPlaying() const;
  CSoundData *GetData() const { return data_.get(); }
  ULONG GetFlags() const { return flags_; }
  TIME GetPassedTime() const { return static_cast<TIME>(data_.now() - start_); }

  void SetOwner(CEntity *owner) { owner_ = owner; }
  CEntity *GetOwner() const { return owner_; }

private:
  friend struct es::detail::PlaybackText;

  es::AssetPointer data_;
  CEntity *owner_ = nullptr;
  double start_ = 0;
  ULONG flags_ = SOF_NONE;
};
