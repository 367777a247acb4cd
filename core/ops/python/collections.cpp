#include "core/ops/effort.h"
#include "core/ops/python/python.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace rangelens {
namespace {

std::vector<Object>& listIn(Call& call) {
    return (*call.first().get<SequenceRef>())->items;
}

Dict& dictIn(Call& call) {
    return **call.first().get<DictRef>();
}

Object rangeOf(Call& call) {
    const bool hasStart = !call["stop"].isNone();
    const Index start = hasStart ? call["start"].toInteger() : 0;
    const Index stop = call[hasStart ? "stop" : "start"].toInteger();
    const Index step = call["step"].toInteger();
    if (step == 0)
        throw PythonError("ValueError", "range() cannot have a step of zero");
    const double count =
        std::ceil((static_cast<double>(stop) - static_cast<double>(start)) / static_cast<double>(step));
    checkLength(wholeNumber(count));
    std::vector<Object> numbers;
    numbers.reserve(static_cast<std::size_t>(std::max(count, 0.0)));
    for (Index i = 0; i < static_cast<Index>(count); ++i)
        numbers.emplace_back(start + i * step);
    return Object::lazy("range", std::move(numbers));
}

std::vector<std::vector<Object>> rowsOf(const Object& iterables) {
    std::vector<std::vector<Object>> rows;
    for (const Object& iterable : *iterables.items()) {
        const std::vector<Object> column = iterable.toItems();
        rows.resize(&iterable == iterables.items()->data() ? column.size() : std::min(rows.size(), column.size()));
        for (std::size_t i = 0; i < rows.size(); ++i)
            rows[i].push_back(column[i]);
    }
    return rows;
}

Object madeFromRows(std::string_view type, const Object& iterables,
                    const std::function<Object(const std::vector<Object>&)>& make) {
    std::vector<Object> items;
    for (const std::vector<Object>& row : rowsOf(iterables))
        items.push_back(make(row));
    return Object::lazy(type, std::move(items));
}

Object enumerated(Call& call) {
    const Object start = call["start"].toInteger();
    Index passed = 0;
    return madeFromRows("enumerate", Object::tuple({call.first()}), [&](auto& row) {
        return Object::tuple({anyBinary(Binary::Add, start, passed++), row.front()});
    });
}

Object sortedList(Call& call) {
    std::vector<Object> items = call.first().toItems();
    const Binary before = call["reverse"].toBool() ? Binary::Greater : Binary::Less;
    std::ranges::stable_sort(items, [&](auto& left, auto& right) { return anyBinary(before, left, right).toBool(); });
    return Object::list(std::move(items));
}

void updateDict(Dict& dict, const Object& source, const Object& keywords) {
    if (source.is<ForeignRef>())
        throw Unsupported("a dict from something that is not known is not supported");
    if (const auto* other = source.get<DictRef>()) {
        for (const auto& [key, value] : std::vector((*other)->entries))
            dict.set(key, value);
    } else if (!source.isNone()) {
        for (const Object& item : source.toItems()) {
            const std::vector<Object> pair = item.toItems();
            if (pair.size() != 2)
                throw PythonError("ValueError", "a dict is made of pairs, not of {} values each", pair.size());
            dict.set(pair[0], pair[1]);
        }
    }
    for (const auto& [key, value] : (*keywords.get<DictRef>())->entries)
        dict.set(key, value);
}

Object dictEntries(Call& call, bool keys, bool values) {
    std::vector<Object> items;
    for (const auto& [key, value] : dictIn(call).entries)
        items.push_back(keys && values ? Object::tuple({key, value}) : keys ? key : value);
    return Object::lazy(keys && values ? "dict_items" : keys ? "dict_keys" : "dict_values", std::move(items));
}

bool hasAffix(Call& call, bool atEnd) {
    const std::vector<Object> affixes =
        call["affix"].items() != nullptr ? *call["affix"].items() : std::vector{call["affix"]};
    const std::string& text = call.first().toString();
    return std::ranges::any_of(affixes, [&](const Object& affix) {
        return atEnd ? text.ends_with(affix.toString()) : text.starts_with(affix.toString());
    });
}

Object inCase(Call& call, int (*change)(int)) {
    std::string text = call.first().toString();
    for (char& letter : text)
        letter = letter > 0 ? static_cast<char>(change(letter)) : letter;
    return text;
}

void addIteration(Library& library) {
    const auto add = [&](const std::string& name, std::vector<Parameter> parameters, const char* summary,
                         Object (*run)(Call&)) {
        library.add(plainFunction("builtins." + name, std::move(parameters), summary, run, Handling::Holds));
    };
    const Parameter iterable{"iterable", Object::tuple({})};
    add("list", {iterable}, "Makes a list.", [](Call& call) { return Object::list(call.first().toItems()); });
    add("tuple", {iterable}, "Makes a tuple.", [](Call& call) { return Object::tuple(call.first().toItems()); });
    add("range", {{"start"}, {"stop", None{}}, {"step", 1}}, "Counts in steps.", rangeOf);
    add("enumerate", {{"iterable"}, {"start", 0}}, "Pairs each item with its position.", enumerated);
    add("zip", {{"*iterables"}}, "Pairs items up.",
        [](Call& call) { return madeFromRows("zip", call.first(), Object::tuple); });
    add("map", {{"function"}, {"*iterables"}}, "Calls a function on each item.", [](Call& call) {
        return madeFromRows("map", call["iterables"],
                            [&](auto& row) { return call.context().invoke(call.first(), row); });
    });
    add("reversed", {{"sequence"}}, "The items, last first.", [](Call& call) {
        const std::vector<Object> items = call.first().toItems();
        return Object::lazy("reversed", {items.rbegin(), items.rend()});
    });
    add("slice", {{"start"}, {"stop", Ellipsis{}}, {"step", None{}}}, "Makes a slice.", [](Call& call) -> Object {
        return SliceRef(std::make_shared<Slice>(call.wasGiven("stop") ? Slice{call["start"], call["stop"], call["step"]}
                                                                      : Slice{None{}, call["start"], None{}}));
    });
    library.add(
        plainFunction("builtins.sorted", {{"iterable"}, {"reverse", false}}, "The items in order.", sortedList));
    for (const bool all : {false, true})
        library.add(plainFunction(
            all ? "builtins.all" : "builtins.any", {{"iterable"}},
            all ? "Whether every item is true." : "Whether some item is true.", [all](Call& call) {
                const std::vector<Object> items = call.first().toItems();
                return all != std::ranges::any_of(items, [&](auto& item) { return item.toBool() != all; });
            }));
}

void addListMethods(Library& library) {
    const auto add = [&](const std::string& name, std::vector<Parameter> parameters, Handling handling,
                         Object (*run)(Call&)) {
        parameters.insert(parameters.begin(), {"self"});
        library.add(plainFunction("builtins.list." + name, std::move(parameters), "Works on a list.", run, handling));
    };
    add("append", {{"item"}}, Handling::Stores, [](Call& call) -> Object {
        listIn(call).push_back(call["item"]);
        return None{};
    });
    add("extend", {{"items"}}, Handling::Holds, [](Call& call) -> Object {
        const std::vector<Object> items = call["items"].toItems();
        checkLength(std::ssize(listIn(call)) + std::ssize(items));
        listIn(call).insert(listIn(call).end(), items.begin(), items.end());
        return None{};
    });
    add("insert", {{"index"}, {"item"}}, Handling::Stores, [](Call& call) -> Object {
        if (call["index"].is<ForeignRef>())
            throw Unsupported("inserting at a position that is not known is not supported");
        const Range rest = Slice{call["index"], None{}, None{}}.over(std::ssize(listIn(call)));
        EffortMeter::note(rest.count);
        listIn(call).insert(listIn(call).begin() + rest.start, call["item"]);
        return None{};
    });
    add("pop", {{"index", -1}}, Handling::Holds, [](Call& call) { return takeOut(listIn(call), call["index"]); });
    add("copy", {}, Handling::Holds, [](Call& call) { return Object::list(listIn(call)); });
}

void addDictMethods(Library& library) {
    const auto add = [&](const std::string& name, std::vector<Parameter> parameters, Handling handling,
                         Object (*run)(Call&)) {
        parameters.insert(parameters.begin(), {"self"});
        library.add(plainFunction("builtins.dict." + name, std::move(parameters), "Works on a dict.", run, handling));
    };
    add("keys", {}, Handling::Holds, [](Call& call) { return dictEntries(call, true, false); });
    add("values", {}, Handling::Holds, [](Call& call) { return dictEntries(call, false, true); });
    add("items", {}, Handling::Holds, [](Call& call) { return dictEntries(call, true, true); });
    add("copy", {}, Handling::Holds, [](Call& call) -> Object { return std::make_shared<Dict>(dictIn(call)); });
    add("get", {{"key"}, idleParameter("default", None{})}, Handling::Holds, [](Call& call) {
        const Object* found = dictIn(call).find(call["key"]);
        return found != nullptr ? *found : call["default"];
    });
    add("pop", {{"key"}, idleParameter("default", None{})}, Handling::Holds, [](Call& call) {
        const bool isMissing = call.wasGiven("default") && dictIn(call).find(call["key"]) == nullptr;
        Object item = isMissing ? call["default"] : entryIn(dictIn(call), call["key"]);
        dictIn(call).erase(call["key"]);
        return item;
    });
    add("update", {{"other", None{}}, {"**entries"}}, Handling::Stores, [](Call& call) -> Object {
        updateDict(dictIn(call), call["other"], call["entries"]);
        return None{};
    });
    library.add(plainFunction(
        "builtins.dict", {{"other", None{}}, {"**entries"}}, "Makes a dict.",
        [](Call& call) {
            auto dict = std::make_shared<Dict>();
            updateDict(*dict, call["other"], call["entries"]);
            return dict;
        },
        Handling::Stores));
}

} // namespace

void addCollections(Library& library) {
    addIteration(library);
    addListMethods(library);
    addDictMethods(library);
    const auto add = [&](const std::string& name, std::vector<Parameter> parameters, std::function<Object(Call&)> run) {
        library.add(plainFunction("builtins.str." + name, std::move(parameters), "Works on a string.", std::move(run)));
    };
    add("lower", {{"self"}}, [](Call& call) { return inCase(call, std::tolower); });
    add("upper", {{"self"}}, [](Call& call) { return inCase(call, std::toupper); });
    add("startswith", {{"self"}, {"affix"}}, [](Call& call) { return hasAffix(call, false); });
    add("endswith", {{"self"}, {"affix"}}, [](Call& call) { return hasAffix(call, true); });
}

} // namespace rangelens
