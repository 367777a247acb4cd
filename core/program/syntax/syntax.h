#pragma once

#include "core/ops/object.h"
#include "core/ops/site.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// A piece of Python. The comment on each kind lists its children; a part that is left out is `Absent`.
struct Node {
    enum class Kind : std::uint8_t {
        Absent,
        Name,
        Constant,
        /// Valid Python that is not evaluated; `name` says what it is.
        Opaque,
        Tuple,
        List,
        Dict,          // Pair or DoubleStarred...
        Pair,          // key, value
        Starred,       // value
        DoubleStarred, // value
        Keyword,       // value; also a parameter, with its default
        Attribute,     // object
        Subscript,     // object, index
        Slice,         // start, stop, step
        Call,          // callee, arguments...
        Operator,      // operands; `name` is that of the function in Python's `operator` module
        Chain,         // Operator...: `a < b < c`, each with only its right operand but for the first
        And,           // left, right
        Or,            // left, right
        Conditional,   // condition, if true, if false
        /// A generator has a `name`.
        Comprehension, // element or Pair, then a For (target, iterable) or If (condition) per clause
        Function,      // parameters (List), body (Block, or a lambda's expression), decorators (List)

        Block,
        Assign,  // targets..., value
        Augment, // target, value
        Delete,  // target
        Return,  // value
        Raise,   // exception
        If,      // condition, Block, Block
        For,     // target, iterable, Block, Block
        While,   // condition, Block, Block
        Try,     // Block, handlers (List of Pair: exception, Block), else Block, finally Block
        With,    // target, manager, Block
        Class,   // bases (List), Block, decorators (List)
        Import,  // `name` is bound to the module or member in `constant`; "*" takes all
        Outer,   // names; `name` is "global" or "nonlocal"
        Break,
        Continue,
    };

    Kind kind = Kind::Absent;
    Span span;
    std::string_view text;
    std::string name;
    Object constant;
    std::vector<Node> children;
    int height = 1;

    bool is(Kind wanted) const { return kind == wanted; }
    bool isTargetList() const { return is(Kind::Tuple) || is(Kind::List); }
    const Node& operator[](std::size_t child) const { return children[child]; }
};

/// A parsed program. Its nodes view `code`.
struct SyntaxTree {
    std::unique_ptr<const std::string> code;
    /// A Block.
    Node root;
};

/// Throws Halt. `file` is for the spans.
SyntaxTree parse(std::string_view code, std::string_view file = {});

} // namespace rangelens
