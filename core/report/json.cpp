#include "core/report/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace rangelens {
namespace {

using Json = nlohmann::ordered_json;

/// An ordered object copies all that it holds whenever it grows.
Json objectWithRoomFor(std::size_t keys) {
    Json::object_t object;
    object.reserve(keys);
    return object;
}

/// Keys are appended directly, since an ordered object searches all its keys for each new one.
template <class Items, class KeyOf, class ValueOf>
Json objectOf(const Items& items, const KeyOf& keyOf, const ValueOf& valueOf) {
    Json json = objectWithRoomFor(items.size());
    for (const auto& item : items)
        json.get_ref<Json::object_t&>().emplace_back(keyOf(item), valueOf(item));
    return json;
}

/// Whole numbers have no ".0", and what is missing or not finite is null.
Json jsonNumber(std::optional<double> number) {
    if (!number)
        return nullptr;
    const bool isWhole = *number == std::floor(*number) && std::abs(*number) <= 0x1p53;
    return isWhole ? Json(static_cast<Index>(*number)) : Json(*number);
}

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json(nullptr);
}

Json jsonLine(const Span& span) {
    return span.isWritten() ? Json(span.line) : Json(nullptr);
}

Json jsonMode(const Value& value) {
    return value.kind == Kind::Pil ? Json(nameOf(value.mode)) : Json(nullptr);
}

Json jsonChannel(const ChannelStatistics& channel) {
    const auto ifAny = [&](double number) { return channel.range ? jsonNumber(number) : Json(nullptr); };
    const Interval range = channel.range.value_or(Interval{});
    Json json = objectWithRoomFor(8);
    json["name"] = channel.name;
    json["min"] = ifAny(range.low);
    json["max"] = ifAny(range.high);
    json["mean"] = jsonNumber(channel.mean);
    json["std"] = jsonNumber(channel.deviation);
    json["nan"] = channel.nan;
    json["inf"] = channel.infinite;
    Json& histogram = json["histogram"] = objectWithRoomFor(3);
    histogram["low"] = ifAny(channel.histogram.low);
    histogram["high"] = ifAny(channel.histogram.high);
    histogram["counts"] = channel.histogram.counts;
    return json;
}

Json jsonChannels(const std::vector<ChannelStatistics>& channels) {
    Json json = Json::array();
    for (const ChannelStatistics& channel : channels)
        json.push_back(jsonChannel(channel));
    return json;
}

Json jsonStage(const Stage& stage) {
    Json json = objectWithRoomFor(12);
    json["code"] = stage.code;
    json["line"] = jsonLine(stage.site.whole);
    json["inputs"] = stage.inputs;
    json["kind"] = nameOf(stage.value.kind);
    json["mode"] = jsonMode(stage.value);
    json["dtype"] = nameOf(stage.value.dtype());
    json["shape"] = stage.value.shape();
    json["axes"] = stage.value.meaning.axes;
    if (!stage.inferred.empty())
        json["inferred"] = stage.inferred;
    return json;
}

std::string_view causeName(Problem::Cause cause) {
    switch (cause) {
    case Problem::Cause::Raises: return "raises";
    case Problem::Cause::Syntax: return "syntax";
    case Problem::Cause::Unsupported: return "unsupported";
    case Problem::Cause::Undefined: return "undefined";
    case Problem::Cause::Limit: return "limit";
    case Problem::Cause::NoFile:
    case Problem::Cause::File: break;
    }
    return "file";
}

Json jsonError(const std::optional<Problem>& problem) {
    Json json;
    if (problem) {
        json["type"] = problem->type.empty() ? Json(nullptr) : Json(problem->type);
        json["message"] = problem->message;
        json["line"] = jsonLine(problem->span);
        json["cause"] = causeName(problem->cause);
    }
    return json;
}

Json jsonProof(const std::optional<EveryValue>& proof) {
    Json json;
    if (proof) {
        json["size"] = proof->inputs.size();
        json["changed"] = proof->changed;
    }
    return json;
}

Json jsonFindings(const std::vector<Finding>& findings) {
    Json all = Json::array();
    for (const Finding& finding : findings) {
        Json& json = all.emplace_back();
        json["id"] = finding.id;
        json["severity"] = nameOf(finding.severity);
        json["stage"] = finding.stage;
        json["line"] = jsonLine(finding.span);
        json["message"] = finding.message;
        json["count"] = finding.count;
        json["of"] = finding.of;
        json["seed"] = finding.seed;
        if (!finding.pipeline.empty())
            json["pipeline"] = finding.pipeline;
        json["fix"] = finding.fix ? Json{{"summary", finding.fix->summary}, {"code", finding.fix->code}} : Json();
        json["consequences"] = jsonFindings(finding.consequences);
    }
    return all;
}

Json jsonUnchecked(const std::vector<Unchecked>& unchecked) {
    Json all = Json::array();
    for (const Unchecked& gap : unchecked)
        all.push_back({{"id", gap.id}, {"why", gap.why}});
    return all;
}

Json jsonLabel(LabelCoding coding, double label) {
    return coding == LabelCoding::Colours ? Json(colourText(label)) : jsonNumber(label);
}

void addLabels(Json& stage, const LabelTable& table) {

    stage["labels"] = objectOf(
        table.labels, [&](const Label& label) { return table.map.textOf(label.value, table.map.everyDigit()); },
        [](const Label& label) { return label.pixels; });
    Json& details = stage["label_details"] = {{"invented", Json::array()},
                                              {"merged", Json::array()},
                                              {"classes", Json::array()},
                                              {"unlisted_pixels", table.unlistedPixels}};
    for (const Label& label : table.labels)
        if (label.isInvented || label.isMerged())
            details[label.isInvented ? "invented" : "merged"].push_back(jsonLabel(table.map.coding, label.value));
    Json& classes = details["classes"];
    for (const LabelFate& fate : table.fates) {
        Json& json = classes.emplace_back(objectWithRoomFor(2));
        json["id"] = jsonLabel(table.sourceCoding, fate.source);
        Json& became = json["became"] = Json::array();
        for (const double value : fate.values)
            became.push_back(jsonLabel(table.map.coding, value));
    }
}

std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string_view roleName(Role role) {
    return role == Role::Mask ? "mask" : "image";
}

} // namespace

std::string toJson(const Review& review) {
    // Stage by stage, since a tree of them all takes ten times the memory of its text.
    std::string text = fmt::format(R"({{"result":{},"role":"{}","stages":[)", dumped(orNull(review.trace.result())),
                                   roleName(review.role));
    for (std::size_t i = 0; i < review.statistics.size(); ++i) {
        Json stage = jsonStage(review.trace.stages[i]);
        stage["channels"] = jsonChannels(review.statistics[i].channels);
        if (review.labels[i])
            addLabels(stage, *review.labels[i]);
        text.append(i > 0 ? "," : "").append(dumped(stage));
    }
    text += fmt::format(R"(],"error":{},"findings":{},"unchecked":{}}})", dumped(jsonError(review.trace.problem)),
                        dumped(jsonFindings(review.findings)), dumped(jsonUnchecked(review.unchecked)));
    return std::move(text) + '\n';
}

std::string toJson(const Audit& audit) {
    const auto keyOf = [](const auto& row) { return row.first; };
    const auto countOf = [](const auto& row) { return row.second; };
    Json json = objectWithRoomFor(12);
    json["samples"] = audit.sampleCount();
    json["complete"] = audit.isComplete();
    json["role"] = roleName(audit.role);
    json["channels"] = jsonChannels(audit.channels);
    json["normalize"] = audit.normalizeLine().empty() ? Json() : Json(audit.normalizeLine());
    json["labels"] = objectOf(audit.labels, keyOf, [](const auto& row) { return row.second.pixels; });
    json["label_files"] = objectOf(audit.labels, keyOf, [](const auto& row) { return row.second.files; });
    json["forms"] = objectOf(audit.countForms(false), keyOf, countOf);
    json["mask_forms"] = objectOf(audit.countForms(true), keyOf, countOf);
    json["sizes"] = objectOf(audit.countSizes(), keyOf, countOf);
    json["unchecked"] = jsonUnchecked(audit.unchecked);
    json["findings"] = Json::array();
    for (const AuditFinding& group : audit.findings) {
        Json& finding = json["findings"].emplace_back(jsonFindings({group.finding}).front());
        finding["folder"] = group.isAboutMask ? "masks" : "images";
        Json& files = finding["files"] = Json::array();
        for (const AuditFinding::Place place : group.places)
            files.push_back(audit.fileAt(group, place));
    }
    return dumped(json) + '\n';
}

std::string toJson(const RoundTrip& trip) {
    Json json = objectWithRoomFor(12);
    json["verdict"] = trip.verdict ? Json(nameOf(*trip.verdict)) : Json(nullptr);
    json["mode_before"] = trip.before ? jsonMode(*trip.before) : Json(nullptr);
    json["mode_after"] = trip.after ? jsonMode(*trip.after) : Json(nullptr);
    json["changed_values"] = orNull(trip.changedValues);
    json["max_error"] = jsonNumber(trip.maxError);
    json["every_value"] = jsonProof(trip.everyValue);
    json["headline"] = trip.headline;
    json["explanation"] = trip.explanation;
    json["culprit"] = orNull(trip.culprit);
    Json& stages = json["stages"] = Json::array();
    for (const Stage& stage : trip.trace.stages)
        stages.push_back(jsonStage(stage));
    json["error"] = jsonError(trip.trace.problem);
    json["unchecked"] = jsonUnchecked(trip.trace.unchecked);
    return dumped(json) + '\n';
}

} // namespace rangelens
