// Streams, for `Read_t` and `Write_t` and for a script's own files. A function whose name ends in _t, and
// every
// `<<` and `>>`, throws `char *` on failure.
#pragma once

#include <es/vocabulary/geometry.h>
#include <es/vocabulary/string.h>

class CEntityPointer;

/// Four characters that mark a part of a stream.
class CChunkID {
public:
  /// Cut, or padded with spaces, to four characters.
  CChunkID(const char *text = "");

  bool operator==(const CChunkID &other) const = default;
  const char *c_str() const { return text_; }

private:
  friend class CTStream;

  char text_[5] = "    ";
};

/// Numbers are little-endian and as wide as their type. A string is a 32-bit length and its bytes.
class CTStream {
public:
  enum SeekDir : std::uint8_t { SD_BEG, SD_CUR, SD_END };

  CTStream(const CTStream &) = delete;
  CTStream &operator=(const CTStream &) = delete;
  virtual ~CTStream() = default;

  void Read_t(void *buffer, SLONG size);
  /// Overwrites what is at the position, and lengthens the stream if need be.
  void Write_t(const void *buffer, SLONG size);

  /// The position must stay within the stream or at its end.
  void Seek_t(SLONG offset, SeekDir origin);
  void SetPos_t(SLONG position) { Seek_t(position, SD_BEG); }
  SLONG GetPos_t() const { return static_cast<SLONG>(position_); }
  SLONG GetStreamSize() const { return static_cast<SLONG>(bytes_.size()); }
  BOOL AtEOF() const { return static_cast<BOOL>(position_ == bytes_.size()); }
  /// What messages call the stream.
  const CTString &GetDescription() const { return description_; }

  void WriteID_t(const CChunkID &id) { Write_t(id.text_, 4); }
  CChunkID GetID_t();
  /// Does not move. With fewer than four bytes left it gives four spaces, so that an optional part can be
  /// last.
  CChunkID PeekID_t();
  void ExpectID_t(const CChunkID &expected);

  /// Writes the text alone, without a length or a line end.
  void PutString_t(const char *text);
  void PutLine_t(const char *text);
  template <class... Args> void FPrintF_t(const char *pattern, const Args &...args) {
    PutString_t(es::detail::formatted(pattern, args...).c_str());
  }
  /// Reads up to a line end, LF or CR LF, and leaves that out. Fails at the end of the stream.
  void GetLine_t(CTString &line);

  template <class T>
    requires(std::is_arithmetic_v<T> || std::is_enum_v<T>) && (sizeof(T) <= 8)
  CTStream &operator<<(T number) {
    return put_numbers(&number, sizeof(T), sizeof(T));
  }
  template <class T>
    requires(std::is_arithmetic_v<T> || std::is_enum_v<T>) && (sizeof(T) <= 8)
  CTStream &operator>>(T &number) {
    return get_numbers(&number, sizeof(T), sizeof(T));
  }
  CTStream &operator>>(bool &truth);

  /// Vectors, matrices, planes, boxes, quaternions and placements are their numbers in a row.
  template <class T, class Scalar = typename es::detail::ScalarOf<T>::type>
  CTStream &operator<<(const T &value) {
    return put_numbers(&value, sizeof(T), sizeof(Scalar));
  }
  template <class T, class Scalar = typename es::detail::ScalarOf<T>::type> CTStream &operator>>(T &value) {
    return get_numbers(&value, sizeof(T), sizeof(Scalar));
  }

  CTStream &operator<<(const CTString &text);
  CTStream &operator<<(const char *text) { return *this << CTString(text); }
  CTStream &operator>>(CTString &text);
  /// As the id of an entity of the current world, or 0.
  CTStream &operator<<(const CEntityPointer &entity);
  CTStream &operator>>(CEntityPointer &entity);

protected:
  enum class Access : std::uint8_t { Closed, Read, ReadWrite };

  CTStream(const char *description, Access access) : description_(description), access_(access) {}

  std::string bytes_;
  std::size_t position_ = 0;
  CTString description_;
  Access access_;

private:
  std::string_view take(std::int64_t size);
  CTStream &put_numbers(const void *numbers, std::size_t size, std::size_t width);
  CTStream &get_numbers(void *numbers, std::size_t size, std::size_t width);
};

class CTMemoryStream : public CTStream {
public:
  CTMemoryStream() : CTStream("a memory stream", Access::ReadWrite) {}
  /// Starts with a copy of the bytes, at position 0.
  explicit CTMemoryStream(std::string_view bytes);

  /// Valid until the next write.
  std::string_view view() const;
};

/// A file below `es::WorldOptions::file_root` of the current world. Paths are relative to that folder, with
/// either kind of slash.
class CTFileStream : public CTStream {
public:
  CTFileStream() : CTStream("a file stream", Access::Closed) {}
  /// Closes the stream, and warns if that fails. If an exception is passing, the old file stays instead.
  ~CTFileStream() override;

  /// For reading.
  void Open_t(const CTFileName &path);
  /// For writing. The file appears, whole, when the stream is closed.
  void Create_t(const CTFileName &path);
  /// Throws `char *` if the file cannot be written.
  void Close();

private:
  std::string destination_;
  int exceptions_at_creation_ = 0;
};

/// False for a path outside the root folder.
BOOL FileExists(const CTFileName &path);
