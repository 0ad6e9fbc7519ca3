#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Pictures of state machines. A view decides what is shown and a format how, and they meet in `Picture`.
namespace ecc::picture {

enum class Emphasis : std::uint8_t {
  Strong, ///< a name or an event
  Plain,  ///< code, or a fact about it
  Quiet,  ///< the author's comment, or a place
};

/// UTF-8, and not escaped for any format.
struct Line {
  std::string text;
  Emphasis emphasis = Emphasis::Plain;

  bool operator==(const Line &) const = default;
};

using Label = std::vector<Line>;

enum class NodeKind : std::uint8_t {
  Start,
  Procedure,
  Inherited, ///< a procedure of a base class, whose source may be missing
  Wait,
  Decision,
  End,
};

enum class EdgeKind : std::uint8_t { Flow, Call, Jump, Override };

using NodeId = std::uint32_t;

struct Node {
  NodeKind kind = NodeKind::Procedure;
  Label label;
  /// `Door.es:12`, or empty.
  std::string place;
};

struct Edge {
  NodeId from = 0;
  NodeId to = 0;
  EdgeKind kind = EdgeKind::Flow;
  Label label;
};

/// The nodes from `begin` to before `end`, in a frame.
struct Group {
  std::string title;
  NodeId begin = 0;
  NodeId end = 0;
};

struct Picture {
  /// Adds all of another picture as a group.
  void include(const Picture &other);

  std::string title;
  bool leftToRight = false;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Group> groups;
};

/// For Graphviz, with a key to the arrows and boxes that the picture has.
std::string toDot(const Picture &picture);

/// A Mermaid flowchart.
std::string toMermaid(const Picture &picture);

} // namespace ecc::picture
