#include "core/report/json.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace rangelens {
namespace {

using Json = nlohmann::ordered_json;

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
    Json json;
    json["name"] = channel.name;
    json["min"] = ifAny(range.low);
    json["max"] = ifAny(range.high);
    json["mean"] = jsonNumber(channel.mean);
    json["std"] = jsonNumber(channel.deviation);
    json["nan"] = channel.nan;
    json["inf"] = channel.infinite;
    json["histogram"]["low"] = ifAny(channel.histogram.low);
    json["histogram"]["high"] = ifAny(channel.histogram.high);
    json["histogram"]["counts"] = channel.histogram.counts;
    return json;
}

Json jsonStages(const Trace& trace) {
    Json stages = Json::array();
    for (const Stage& stage : trace.stages) {
        Json& json = stages.emplace_back();
        json["code"] = stage.code;
        json["line"] = jsonLine(stage.site.whole);
        json["inputs"] = stage.inputs;
        json["kind"] = nameOf(stage.value.kind);
        json["mode"] = jsonMode(stage.value);
        json["dtype"] = nameOf(stage.value.dtype());
        json["shape"] = stage.value.shape();
        json["axes"] = stage.value.meaning.axes;
        if (stage.inferred)
            json["inferred"] = stage.inferred->summary;
    }
    return stages;
}

std::string_view causeName(Problem::Cause cause) {
    switch (cause) {
    case Problem::Cause::Raises: return "raises";
    case Problem::Cause::Syntax: return "syntax";
    case Problem::Cause::Unsupported: return "unsupported";
    case Problem::Cause::Undefined: return "undefined";
    case Problem::Cause::Limit: return "limit";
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
        json["fix"] = finding.fix ? Json{{"summary", finding.fix->summary}, {"code", finding.fix->code}} : Json();
        json["consequences"] = jsonFindings(finding.consequences);
    }
    return all;
}

void addLabels(Json& stage, const LabelTable& table) {
    // Enough digits to tell any two values apart. Keys are appended directly, since a search for each would be slow.
    const int digits = table.map.ids.dtype() == DType::Float64 ? 17 : 9;
    const auto jsonLabel = [](LabelCoding coding, double label) {
        return coding == LabelCoding::Colours ? Json(LabelMap{{}, coding}.textOf(label)) : jsonNumber(label);
    };
    Json::object_t pixels;
    Json details = {{"invented", Json::array()}, {"merged", Json::array()}, {"classes", Json::array()}};
    for (const Label& label : table.labels) {
        pixels.emplace_back(table.map.textOf(label.value, digits), label.pixels);
        if (label.isInvented || label.isMerged())
            details[label.isInvented ? "invented" : "merged"].push_back(jsonLabel(table.map.coding, label.value));
    }
    for (const LabelFate& fate : table.fates) {
        Json became = Json::array();
        for (const double value : fate.values)
            became.push_back(jsonLabel(table.map.coding, value));
        details["classes"].push_back({{"id", jsonLabel(table.sourceCoding, fate.source)}, {"became", became}});
    }
    details["unlisted_pixels"] = table.unlistedPixels;
    stage["labels"] = std::move(pixels);
    stage["label_details"] = std::move(details);
}

std::string asLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

std::string toJson(const Review& review) {
    Json json;
    json["result"] = orNull(review.trace.result());
    json["role"] = review.role == Role::Mask ? "mask" : "image";
    json["stages"] = jsonStages(review.trace);
    for (std::size_t i = 0; i < review.statistics.size(); ++i) {
        Json& channels = json["stages"][i]["channels"] = Json::array();
        for (const ChannelStatistics& channel : review.statistics[i].channels)
            channels.push_back(jsonChannel(channel));
        if (review.labels[i])
            addLabels(json["stages"][i], *review.labels[i]);
    }
    json["error"] = jsonError(review.trace.problem);
    json["findings"] = jsonFindings(review.findings);
    return asLine(json);
}

std::string toJson(const Audit& audit) {
    // Appended directly, since an ordered object searches all its keys for each new one.
    const auto objectOf = [](const auto& rows, const auto& valueOf) {
        Json::object_t object;
        for (const auto& [key, value] : rows)
            object.push_back({key, valueOf(value)});
        return Json(std::move(object));
    };
    Json json;
    json["samples"] = audit.sampleCount();
    json["complete"] = audit.isComplete();
    json["role"] = audit.role == Role::Mask ? "mask" : "image";
    json["channels"] = Json::array();
    for (const ChannelStatistics& channel : audit.channels)
        json["channels"].push_back(jsonChannel(channel));
    json["normalize"] = audit.normalizeLine().empty() ? Json() : Json(audit.normalizeLine());
    json["labels"] = objectOf(audit.labels, [](const LabelCensus& census) { return census.pixels; });
    json["label_files"] = objectOf(audit.labels, [](const LabelCensus& census) { return census.files; });
    json["forms"] = objectOf(audit.countForms(false), std::identity());
    json["mask_forms"] = objectOf(audit.countForms(true), std::identity());
    json["sizes"] = objectOf(audit.countSizes(), std::identity());
    json["findings"] = Json::array();
    for (const AuditFinding& group : audit.findings) {
        Json& finding = json["findings"].emplace_back(jsonFindings({group.finding}).front());
        finding["folder"] = group.isAboutMask ? "masks" : "images";
        Json& files = finding["files"] = Json::array();
        for (const AuditFinding::Place place : group.places)
            files.push_back(audit.fileAt(group, place));
    }
    return asLine(json);
}

std::string toJson(const RoundTrip& trip) {
    Json json;
    json["verdict"] = trip.verdict ? Json(nameOf(*trip.verdict)) : Json(nullptr);
    json["mode_before"] = trip.before ? jsonMode(*trip.before) : Json(nullptr);
    json["mode_after"] = trip.after ? jsonMode(*trip.after) : Json(nullptr);
    json["changed_values"] = orNull(trip.changedValues);
    json["max_error"] = jsonNumber(trip.maxError);
    json["every_value"] = jsonProof(trip.everyValue);
    json["headline"] = trip.headline;
    json["explanation"] = trip.explanation;
    json["culprit"] = orNull(trip.culprit);
    json["stages"] = jsonStages(trip.trace);
    json["error"] = jsonError(trip.trace.problem);
    return asLine(json);
}

} // namespace rangelens
