#pragma once

#include "core/ops/call.h"
#include "core/ops/effort.h"
#include "core/program/syntax/syntax.h"

#include <map>

namespace rangelens {

/// The variables of a module, a call or a class, or the attributes of an instance.
struct Scope {
    /// Where names are looked up next.
    Scope* outer = nullptr;
    std::map<std::string, Object, std::less<>> variables;
    /// Names declared `global` or `nonlocal`, with the scope that holds them.
    std::map<std::string, Scope*, std::less<>> borrowed;

    const Object* find(std::string_view name) const {
        for (const Scope* scope = this; scope != nullptr; scope = scope->outer) {
            if (const auto found = scope->variables.find(name); found != scope->variables.end())
                return &found->second;
            EffortMeter::note(1);
        }
        return nullptr;
    }

    void set(const std::string& name, Object value) {
        const auto owner = borrowed.find(name);
        (owner == borrowed.end() ? this : owner->second)->variables[name] = std::move(value);
    }
};

/// The symbol that a local variable holds until it is set.
constexpr const char* unboundLocal = "an unset variable";

/// Where a class keeps the function that sets one of its properties.
inline std::string setterOf(const std::string& property) {
    return property + ".setter";
}

struct UserClass : Foreign {
    std::string typeName() const override { return "type"; }
    bool isCallable() const override { return true; }

    std::string name;
    /// Its outer scope is that of the base class, if the user wrote that too.
    Scope* members = nullptr;
    /// A base class that is not the user's.
    Object libraryBase;
    /// Of the base classes that the user wrote.
    std::vector<std::string> baseNames;
    /// Whether its keywords become its attributes, as for a dataclass.
    bool holdsKeywords = false;
};

struct Instance : Foreign {
    std::string typeName() const override { return type->name; }
    bool isCallable() const override { return callMethod() != nullptr; }
    bool hasMethod(std::string_view name) const override { return type->members->find(name) != nullptr; }
    const Object* callMethod() const {
        const Object* method = type->members->find("__call__");
        return method != nullptr ? method : type->members->find("forward");
    }

    std::shared_ptr<UserClass> type;
    Scope* attributes = nullptr;
    /// An unknown, once something that was skipped may have set any of its attributes.
    Object doubt;
};

struct UserFunction : Foreign {
    std::string typeName() const override { return "function"; }
    bool isCallable() const override { return true; }
    const std::vector<Node>& parameters() const { return (*node)[0].children; }
    bool isDecorated(std::string_view decorator) const {
        for (const Node& candidate : (*node)[2].children)
            if (candidate.name == decorator)
                return true;
        return false;
    }

    const Node* node = nullptr;
    /// The names that its body assigns to.
    std::vector<std::string> locals;
    /// Whether its body runs only later, as a generator's or a coroutine's does.
    bool isLazy = false;
    Scope* closure = nullptr;
    /// One per parameter.
    std::vector<std::optional<Object>> defaults;
    /// The members of the class that it was defined in, for `super()`.
    const Scope* owner = nullptr;
    /// What the user's own decorators made of it, which is called in its place.
    Object replacement;
};

/// What `functools.partial` gives.
struct Partial : Foreign {
    std::string typeName() const override { return "partial"; }
    bool isCallable() const override { return true; }

    /// The function, then what is bound.
    Arguments arguments;
};

/// A method together with the object before the dot.
struct BoundMethod : Foreign {
    BoundMethod(Object method, Object object) : function(std::move(method)), self(std::move(object)) {}

    std::string typeName() const override { return "method"; }
    bool isCallable() const override { return true; }

    Object function;
    Object self;
};

} // namespace rangelens
