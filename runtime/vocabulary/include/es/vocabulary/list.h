// Intrusive doubly linked lists.
#pragma once

#include <es/vocabulary/numbers.h>

/// A member by which an object can be in one list. It leaves the list when it is destroyed, and a copy of it
/// is in no list.
class CListNode {
public:
  CListNode() = default;
  CListNode(const CListNode & /*other*/) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  CListNode &operator=(const CListNode & /*other*/) { return *this; }
  ~CListNode() { Remove(); }

  BOOL IsLinked() const { return static_cast<BOOL>(next_ != this); }
  /// Does nothing if the node is in no list.
  void Remove() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    next_ = previous_ = this;
  }
  /// `other` first leaves the list that it is in.
  void AddAfter(CListNode &other) {
    if (&other == this) return;
    other.Remove();
    other.previous_ = this;
    other.next_ = next_;
    next_ = next_->previous_ = &other;
  }
  void AddBefore(CListNode &other) {
    if (&other != this) previous_->AddAfter(other);
  }
  CListNode &Succ() const { return *next_; }
  CListNode &Pred() const { return *previous_; }

private:
  CListNode *next_ = this;
  CListNode *previous_ = this;
};

class CListHead {
public:
  CListHead() = default;
  CListHead(const CListHead &) = delete;
  CListHead &operator=(const CListHead &) = delete;
  ~CListHead() { RemAll(); }

  BOOL IsEmpty() const { return static_cast<BOOL>(ends_.IsLinked() == FALSE); }
  /// Walks the list.
  INDEX Count() const {
    INDEX count = 0;
    for (const CListNode *node = &Head(); !IsEnd(*node); node = &node->Succ()) ++count;
    return count;
  }
  CListNode &Head() const { return ends_.Succ(); }
  CListNode &Tail() const { return ends_.Pred(); }
  /// Whether a walk has passed the last node.
  bool IsEnd(const CListNode &node) const { return &node == &ends_; }

  void AddHead(CListNode &node) { ends_.AddAfter(node); }
  void AddTail(CListNode &node) { ends_.AddBefore(node); }
  void RemHead() {
    if (IsEmpty() == FALSE) Head().Remove();
  }
  void RemTail() {
    if (IsEmpty() == FALSE) Tail().Remove();
  }
  void RemAll() {
    while (IsEmpty() == FALSE) Head().Remove();
  }
  /// Moves all of `other` to the end of this list.
  void MoveList(CListHead &other) {
    while (&other != this && other.IsEmpty() == FALSE) AddTail(other.Head());
  }

private:
  CListNode ends_;
};

namespace es::detail {

/// With `LookAhead`, the next node is taken before the loop's body runs, so the body may remove the current
/// one.
template <class Owner, auto Member, bool LookAhead> class ListIterator {
public:
  explicit ListIterator(const CListHead &list) : list_(list), node_(&list.Head()), next_(&node_->Succ()) {}

  bool IsPastEnd() const { return list_.IsEnd(*node_); }
  void MoveToNext() {
    node_ = LookAhead ? next_ : &node_->Succ();
    next_ = &node_->Succ();
  }
  Owner &Current() const {
    // `offsetof` is not defined for classes with virtual functions, which most owners are.
    alignas(Owner) char model[sizeof(Owner)];
    const auto offset = reinterpret_cast<char *>(&(reinterpret_cast<Owner *>(model)->*Member)) - model;
    return *reinterpret_cast<Owner *>(reinterpret_cast<char *>(node_) - offset);
  }
  Owner &operator*() const { return Current(); }
  Owner *operator->() const { return &Current(); }
  operator Owner *() const { return &Current(); }

private:
  const CListHead &list_;
  CListNode *node_;
  CListNode *next_;
};

} // namespace es::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions.
#define FOREACHINLIST(owner, member, head, iter)                                                             \
  for (es::detail::ListIterator<owner, &owner::member, false> iter(head); !iter.IsPastEnd();                 \
       iter.MoveToNext())
/// The body may remove or delete the current element.
#define FORDELETELIST(owner, member, head, iter)                                                             \
  for (es::detail::ListIterator<owner, &owner::member, true> iter(head); !iter.IsPastEnd(); iter.MoveToNext())
// NOLINTEND(bugprone-macro-parentheses)
