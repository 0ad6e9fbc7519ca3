#pragma once

#include <es/values.h>

class CHolder;

using HolderRef = es::Ref<CHolder>;
using Threats = std::map<HolderRef, float>;
using Switch = bool;
using Words = std::string;

enum class Temper : std::uint8_t { Calm, Angry = 200 };
ES_ENUM(Temper, Calm, Angry)

struct Point {
  float x = 0;
  float y = 0;
};
ES_FIELDS(Point, x, y)

struct Folder {
  std::string title;
  Temper temper = Temper::Calm;
  std::vector<HolderRef> owners;
  std::vector<Folder> folders;
};
ES_FIELDS(Folder, title, temper, owners, folders)
