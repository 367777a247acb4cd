#include "core/io/recording.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/io/input_file.h"
#include "core/io/item.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::string_view manifestKey = "rangelens_manifest";
constexpr int newestRecordingVersion = 1;

/// What is wrong with a manifest. The file's name is added further out.
struct ManifestDamage : Refusal {
    using Refusal::Refusal;
};

const Value& recordedArray(const InputFile& file, std::string_view key) {
    return file.value(fmt::format("['{}']", key));
}

/// Null counts as absent.
template <class T>
T fieldOr(const nlohmann::json& object, const char* key, const T& fallback) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? fallback : found->get<T>();
}

/// It becomes part of one line of a listing.
std::string lineField(const nlohmann::json& object, const char* key) {
    auto text = fieldOr<std::string>(object, key, {});
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

int indexIn(const nlohmann::json& number, std::size_t count) {
    if (!number.is_number_unsigned() || number >= count)
        throw ManifestDamage("it refers to a step or stage that is not there");
    return number.get<int>();
}

int wholeNumberIn(double number, int lowest, int highest) {
    if (number < lowest || number > highest)
        throw ManifestDamage("{} lies outside {}..{}", number, lowest, highest);
    return static_cast<int>(number);
}

ImageInfo recordedInfo(const nlohmann::json& fields) {
    // A camera can write any orientation, and Pillow ignores those that it does not know.
    const double orientation = fieldOr(fields, "orientation", 1.0);
    ImageInfo info{.orientation = orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1};
    for (const double number : fieldOr<std::vector<double>>(fields, "transparency", {}))
        info.transparency.push_back(wholeNumberIn(number, 0, 65535));
    std::vector<std::uint8_t> numbers;
    for (const double number : fieldOr<std::vector<double>>(fields, "palette", {}))
        numbers.push_back(static_cast<std::uint8_t>(wholeNumberIn(number, 0, 255)));
    for (std::size_t i = 0; i + 4 <= std::min<std::size_t>(numbers.size(), 1024); i += 4) {
        Palette& palette = info.palette ? *info.palette : info.palette.emplace();
        palette.colours.push_back({numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]});
        palette.hasAlpha = palette.hasAlpha || numbers[i + 3] != 255;
    }
    return info;
}

Value recordedPilImage(const nlohmann::json& fields, const Array& pixels) {
    const auto name = fields.at("mode").get<std::string>();
    const std::optional<Mode> mode = modeNamed(name);
    // Pillow's rare modes still have numbers to show.
    if (!mode)
        return Value::ndarray(pixels);
    const int bands = bandCount(*mode);
    if (pixels.dtype() != dtypeOfMode(*mode) || pixels.ndim() != (bands == 1 ? 2 : 3) ||
        (bands > 1 && pixels.dim(2) != bands))
        throw ManifestDamage("an array of {} {} cannot be an image of mode {}", toText(pixels.shape()),
                             nameOf(pixels.dtype()), name);
    ImageInfo info = recordedInfo(fields);
    if (*mode != Mode::P && std::ssize(info.transparency) != bands)
        info.transparency.clear();
    if ((*mode == Mode::P || *mode == Mode::PA) && !info.palette)
        info.palette.emplace();
    return Value::pil(pixels, *mode, std::move(info));
}

Value recordedValue(const nlohmann::json& fields, const InputFile& file) {
    const Array& array = recordedArray(file, fields.at("array").get<std::string>()).array;
    const auto kind = fields.at("kind").get<std::string>();
    if (kind == nameOf(Kind::Pil))
        return recordedPilImage(fields, array);
    if (kind == nameOf(Kind::NdArray))
        return Value::ndarray(array);
    if (kind != nameOf(Kind::Tensor))
        throw ManifestDamage("\"{}\" is no kind of stage", kind);
    Value tensor = Value::tensor(lineField(fields, "dtype") == "bfloat16" ? cast(array, DType::BFloat16) : array);
    const std::string type = lineField(fields, "tensor_type");
    tensor.tensorType = type == "Mask" ? TensorType::Mask : type == "Image" ? TensorType::Image : TensorType::Plain;
    return tensor;
}

RecordedStep recordedStep(const nlohmann::json& fields, std::size_t stages, const InputFile& file) {
    RecordedStep step{.name = lineField(fields, "name"),
                      .code = lineField(fields, "code"),
                      .isTorchvision = lineField(fields, "library") == "torchvision",
                      .definedAt = lineField(fields, "defined_at")};
    for (const nlohmann::json& input : fields.at("inputs"))
        step.inputs.push_back(indexIn(input, stages));
    if (const std::string state = lineField(fields, "torch_state"); !state.empty())
        step.torchState = recordedArray(file, state).array;
    return step;
}

void addRecordedStage(Recording& recording, const nlohmann::json& fields, const InputFile& file) {
    RecordedStage stage{
        .value = recordedValue(fields, file), .name = lineField(fields, "name"), .format = lineField(fields, "format")};
    stage.value.meaning.source = fields.at("source") == "mask" ? Source::Mask : Source::File;
    if (!fields.at("step").is_null()) {
        stage.step = indexIn(fields.at("step"), recording.steps.size());
        const auto isLater = [&](int input) {
            return input >= std::ssize(recording.stages) || recording.stages[input].step >= stage.step;
        };
        if (std::ranges::any_of(recording.steps[*stage.step].inputs, isLater))
            throw ManifestDamage("a stage comes before what it was made from");
    }
    recording.stages.push_back(std::move(stage));
}

Recording recordingFrom(const nlohmann::json& manifest, const InputFile& file) {
    if (const nlohmann::json& version = manifest.at("version"); version != newestRecordingVersion)
        throw FileError(
            "Cannot read {}: it is a recording of version {}, and this RangeLens reads version {}; update it",
            file.name(), version.get<double>(), newestRecordingVersion);
    const nlohmann::json& stages = manifest.at("stages");
    constexpr std::size_t mostStages = 10'000;
    if (stages.size() > mostStages || manifest.at("steps").size() > mostStages)
        throw LimitExceeded("Cannot read {}: it has more than 10,000 stages", file.name());
    if (stages.empty())
        throw ManifestDamage("it lists no stage");

    Recording recording{.origin = lineField(manifest, "origin")};
    for (const nlohmann::json& fields : manifest.at("steps"))
        recording.steps.push_back(recordedStep(fields, stages.size(), file));
    for (const nlohmann::json& fields : stages)
        addRecordedStage(recording, fields, file);
    if (const auto error = manifest.find("error"); error != manifest.end() && !error->is_null())
        recording.error = {lineField(*error, "type"), lineField(*error, "message"),
                           indexIn(error->at("step"), recording.steps.size())};
    return recording;
}

} // namespace

const RecordedStage* Recording::firstOf(Source source) const {
    const auto found = std::ranges::find(stages, source, [](auto& stage) { return stage.value.meaning.source; });
    return found == stages.end() ? nullptr : &*found;
}

bool isRecording(const InputFile& file) {
    return file.format() == "NPZ" && std::ranges::contains(file.content().keys, Item::Plain(std::string(manifestKey)));
}

Recording readRecording(const InputFile& file) {
    const auto damaged = [&](std::string_view cause) {
        return FileError("Cannot read {}: the recording's manifest is damaged: {}", file.name(), cause);
    };
    const Array text = recordedArray(file, manifestKey).array.contiguous();
    if (text.dtype() != DType::UInt8)
        throw damaged("it is not an array of uint8");
    try {
        const auto* bytes = text.data<std::uint8_t>();
        return recordingFrom(nlohmann::json::parse(bytes, bytes + text.size()), file);
    } catch (const ManifestDamage& damage) {
        throw damaged(damage.what());
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        throw damaged(cause.substr(cause.find("] ") + 2));
    }
}

} // namespace rangelens
