#include "picture/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ecc::picture {
namespace {

struct NodeLook {
  NodeKind kind;
  std::string_view name;
  std::string_view fill;
  std::string_view border;
  std::string_view dotShape;
  std::string_view mermaidOpen;
  std::string_view mermaidClose;
  /// For the key, if the box does not explain itself.
  std::string_view meaning;
};

constexpr std::array<NodeLook, 6> kNodeLooks{{
    {NodeKind::Start, "entry", "#d7f0d9", "#3b8a46", "style=\"filled,rounded\", penwidth=2", "([", "])",
     "where it starts"},
    {NodeKind::Procedure, "procedure", "#e3eefb", "#4a78b0", "style=filled", "[", "]", "procedure"},
    {NodeKind::Inherited, "inherited", "#f1f1f1", "#8c8c8c", "style=\"filled,dashed\"", "[", "]",
     "inherited procedure"},
    {NodeKind::Wait, "waiting", "#fff3cf", "#b58a1b", "style=\"filled,rounded\"", "(", ")", "waits here"},
    {NodeKind::Decision, "decision", "#ffffff", "#8c8c8c", "style=filled, shape=hexagon, margin=\"0,0.02\"",
     "{{", "}}", ""},
    {NodeKind::End, "ending", "#fbe3e0", "#b5524a", "style=\"filled,rounded\"", "([", "])", ""},
}};

struct EdgeLook {
  EdgeKind kind;
  std::string_view colour;
  std::string_view dotStyle;
  std::string_view mermaidArrow;
  std::string_view meaning;
};

constexpr std::array<EdgeLook, 4> kEdgeLooks{{
    {EdgeKind::Flow, "#333333", "", "-->", ""},
    {EdgeKind::Call, "#2f62a3", ", arrowhead=vee", "-->",
     "call: the caller waits below, and gets the events that the callee leaves"},
    {EdgeKind::Jump, "#c2410c", ", penwidth=2.2", "==>", "jump: goes on there, and does not come back"},
    {EdgeKind::Override, "#7a4fa3", ", style=dashed, arrowhead=empty", "-.->",
     "overrides: runs in place of that one"},
}};

const NodeLook &lookOf(NodeKind kind) { return *std::ranges::find(kNodeLooks, kind, &NodeLook::kind); }
const EdgeLook &lookOf(EdgeKind kind) { return *std::ranges::find(kEdgeLooks, kind, &EdgeLook::kind); }

template <class Items, class Kind> bool hasKind(const Items &items, Kind kind) {
  return std::ranges::any_of(items, [&](const auto &item) { return item.kind == kind; });
}

bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

/// For Graphviz's HTML-like labels and its tooltips, which both read entities and then escapes such as `\N`.
std::string dotEscaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::string_view("&<>\"[]").find(c) != std::string_view::npos)
      result += fmt::format("&#{};", static_cast<int>(c));
    else
      result.append(c == '\\' ? 2 : 1, isControl(c) ? ' ' : c);
  }
  return result;
}

std::string dotLabel(const Label &label, std::string_view lineEnd) {
  std::string text;
  for (const Line &line : label) {
    const std::string words = dotEscaped(line.text);
    switch (line.emphasis) {
    case Emphasis::Strong: text += fmt::format("<b>{}</b>", words); break;
    case Emphasis::Plain: text += words; break;
    case Emphasis::Quiet: text += fmt::format("<font color=\"#555555\"><i>{}</i></font>", words); break;
    }
    text += lineEnd;
  }
  return text.empty() ? "\"\"" : "<" + text + ">";
}

/// The title, and under it the key.
std::string dotHeading(const Picture &picture) {
  std::string rows =
      fmt::format(R"(<tr><td colspan="2" align="left"><font point-size="20"><b>{}</b></font></td></tr>)",
                  dotEscaped(picture.title));
  for (const NodeLook &look : kNodeLooks)
    if (!look.meaning.empty() && hasKind(picture.nodes, look.kind))
      rows += fmt::format("\n    <tr><td width=\"28\" border=\"1\" color=\"{}\" bgcolor=\"{}\"></td>"
                          "<td align=\"left\">{}</td></tr>",
                          look.border, look.fill, look.meaning);
  for (const EdgeLook &look : kEdgeLooks)
    if (!look.meaning.empty() && hasKind(picture.edges, look.kind))
      rows += fmt::format("\n    <tr><td><font color=\"{0}\"><b>&#8594;</b></font></td>"
                          "<td align=\"left\"><font color=\"{0}\">{1}</font></td></tr>",
                          look.colour, look.meaning);
  return fmt::format(R"(<<table border="0" cellpadding="1">{}</table>>)", rows);
}

/// Mermaid reads a label as HTML and as Markdown, so all punctuation that either could act on is an entity.
std::string mermaidEscaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool isInsideWord = at > 0 && at + 1 < text.size() &&
                              std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0 &&
                              std::isalnum(static_cast<unsigned char>(text[at + 1])) != 0;
    if (std::string_view("\"#$%&*:;<>[\\]`{|}~").find(c) != std::string_view::npos ||
        (c == '_' && !isInsideWord))
      result += fmt::format("#{};", static_cast<int>(c));
    else
      result += isControl(c) ? ' ' : c;
  }
  return result;
}

std::string mermaidLabel(const Label &label) {
  std::string text;
  for (const Line &line : label) {
    if (!text.empty()) text += "<br>";
    const std::string words = mermaidEscaped(line.text);
    if (line.emphasis == Emphasis::Plain)
      text += words;
    else
      text += fmt::format("<{0}>{1}</{0}>", line.emphasis == Emphasis::Strong ? "b" : "i", words);
  }
  return '"' + text + '"';
}

} // namespace

void Picture::include(const Picture &other) {
  const auto first = static_cast<NodeId>(nodes.size());
  nodes.insert(nodes.end(), other.nodes.begin(), other.nodes.end());
  for (const Edge &edge : other.edges)
    edges.push_back({edge.from + first, edge.to + first, edge.kind, edge.label});
  groups.push_back({other.title, first, static_cast<NodeId>(nodes.size())});
  leftToRight = other.leftToRight;
}

std::string toDot(const Picture &picture) {
  std::string text = fmt::format(
      "digraph \"{}\" {{\n"
      "  graph [rankdir={}, nodesep=0.3, ranksep=0.35, pad=0.2, fontname=Helvetica, fontsize=11, labelloc=t, "
      "labeljust=l];\n"
      "  label={};\n"
      "  node [shape=box, fontname=Helvetica, fontsize=12, margin=\"0.14,0.07\", height=0.3];\n"
      "  edge [fontname=Helvetica, fontsize=11];\n",
      dotEscaped(picture.title), picture.leftToRight ? "LR" : "TB", dotHeading(picture));
  for (NodeId id = 0; id < picture.nodes.size(); ++id) {
    const Node &node = picture.nodes[id];
    const NodeLook &look = lookOf(node.kind);
    text += fmt::format("  n{} [label={}, tooltip=\"{}\", {}, color=\"{}\", fillcolor=\"{}\"];\n", id,
                        dotLabel(node.label, "<br/>"), dotEscaped(node.place), look.dotShape, look.border,
                        look.fill);
  }
  for (const Group &group : picture.groups) {
    text += fmt::format("  subgraph cluster{} {{ label=<<b>{}</b>>; color=\"#999999\";", group.begin,
                        dotEscaped(group.title));
    for (NodeId id = group.begin; id < group.end; ++id) text += fmt::format(" n{};", id);
    text += " }\n";
  }
  for (const Edge &edge : picture.edges) {
    const EdgeLook &look = lookOf(edge.kind);
    Label label = edge.label;
    // Graphviz would let the text touch its arrow.
    for (Line &line : label) line.text = " " + line.text + " ";
    text += fmt::format("  n{0} -> n{1} [label={2}, color=\"{3}\", fontcolor=\"{3}\"{4}];\n", edge.from,
                        edge.to, dotLabel(label, "<br align=\"left\"/>"), look.colour, look.dotStyle);
  }
  return text + "}\n";
}

std::string toMermaid(const Picture &picture) {
  std::string text = fmt::format("flowchart {}\n", picture.leftToRight ? "LR" : "TB");
  for (NodeId id = 0; id < picture.nodes.size(); ++id) {
    const NodeLook &look = lookOf(picture.nodes[id].kind);
    text += fmt::format("  n{}{}{}{}:::{}\n", id, look.mermaidOpen, mermaidLabel(picture.nodes[id].label),
                        look.mermaidClose, look.name);
  }
  for (const Group &group : picture.groups) {
    text += fmt::format("  subgraph g{}[\"{}\"]\n", group.begin, mermaidEscaped(group.title));
    for (NodeId id = group.begin; id < group.end; ++id) text += fmt::format("    n{}\n", id);
    text += "  end\n";
  }
  for (const Edge &edge : picture.edges)
    text += fmt::format("  n{} {}{} n{}\n", edge.from, lookOf(edge.kind).mermaidArrow,
                        edge.label.empty() ? "" : "|" + mermaidLabel(edge.label) + "|", edge.to);
  for (const NodeLook &look : kNodeLooks)
    if (hasKind(picture.nodes, look.kind))
      text += fmt::format("  classDef {} fill:{},stroke:{},color:#000\n", look.name, look.fill, look.border);
  return text;
}

} // namespace ecc::picture
