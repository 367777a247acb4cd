// An input is a manifest. It goes into an archive with those of the arrays below that it names.

#include "core/io/arrays/npy_header.h"
#include "core/io/bytes.h"
#include "core/io/files.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/wrapping.h"

namespace rangelens {
namespace {

/// What a user's step might make of a picture `x`, and some that no step would. The nth is the array "a<n>".
std::vector<std::string> recordedResults() {
    return splitAt("x|x / 255|x.astype(np.float32)|x[::-1]|x[:, ::-1]|x[2:9, 3:8]|x[::2, ::2]|x.transpose(2, 0, 1)|"
                   "x[..., ::-1]|x[..., 0]|x[..., :1]|x[None]|x.reshape(3, 12, 16)|x.reshape(-1)|np.rot90(x)|x * 2|"
                   "255 - x|x > 99|x[..., 0] // 64|x[..., 0].astype(np.int64) // 64 - 1|x.astype(np.uint16) * 257|"
                   "(x / 255 - [0.4, 0.5, 0.6]) / 0.2|np.clip(x, 50, 99)|x.mean(axis=2)|x * 0|x * np.nan|x * np.inf|"
                   "x * 1e305|x.astype(np.int64) * 2**55|x[:0]|x[:, :0, 0]|x[:1, :1]|x[:1, :1, 0]|np.array(x.max())|"
                   "x[..., :0]|np.pad(x, ((2, 1), (0, 3), (0, 0)))|np.array(Image.fromarray(x).resize((9, 7)))|"
                   "np.array(Image.fromarray(x).rotate(20))|ToTensor()(x).numpy()|np.stack([x, x])|x[None, None]|"
                   "x.astype(np.float16)|x.astype(np.int8)|x[..., 0].T|np.concatenate([x, x[..., :1]], 2)",
                   "|");
}

std::string asNpy(const Array& array) {
    const Array values = array.contiguous();
    const std::span bytes(values.data<std::byte>(), values.size() * byteSize(values.dtype()));
    return formatNpyHeader(values.dtype(), values.shape()).append(asText(bytes));
}

const ZipMembers& recordedArrays() {
    static const ZipMembers arrays = [] {
        ZipMembers members = unzipped(readText(sourcePath("tests/recording/version1.npz")));
        const Inputs inputs{fileHolding(smallFiles().at("paste_photo.png"))};
        for (int number = 0; const std::string& result : recordedResults()) {
            const Trace trace = runProgram({"x = np.array(Image.open(path))[:12, :16]\n" + result}, inputs);
            members.emplace_back(fmt::format("a{}.npy", number++),
                                 asNpy(trace.stages.at(trace.result().value()).value.array));
        }
        return members;
    }();
    return arrays;
}

constexpr std::string_view manifestMember = "rangelens_manifest.npy";

std::string exerciseRecording(std::string_view manifest) {
    ZipMembers members;
    members.emplace_back(manifestMember, formatNpyHeader(DType::UInt8, {std::ssize(manifest)}).append(manifest));
    for (const auto& [name, content] : recordedArrays())
        if (name != manifestMember && manifest.contains(name.substr(0, name.find('.')) + '"'))
            members.emplace_back(name, content);
    return reviewed("", {fileHolding(zipped(members))});
}

std::string manifestOfOneStep(std::size_t before, std::size_t after, std::string_view source, std::string_view kind) {
    return fmt::format(R"json({{"version":1,"steps":[{{"name":"f","code":"v2.ToDtype(torch.float32)",)json"
                       R"("library":"torchvision","inputs":[0]}}],"stages":[)"
                       R"({{"array":"a{0}","step":null,"source":"{2}","kind":"{3}","mode":"RGB"}},)"
                       R"({{"array":"a{1}","step":0,"source":"{2}","kind":"{3}","mode":"L"}}],"error":{4}}})",
                       before, after, source, kind, after % 7 == 6 ? R"({"type":"TypeError","step":0})" : "null");
}

std::vector<std::string> recordingSeeds() {
    std::vector<std::string> seeds;
    for (const auto& [name, content] : recordedArrays())
        if (name == manifestMember)
            seeds.push_back(content.substr(content.find('\n') + 1));
    const std::size_t count = recordedResults().size();
    for (std::size_t before = 0; before < count; ++before)
        for (std::size_t after = 0; after < count; ++after)
            seeds.push_back(manifestOfOneStep(before, after, (before + after) % 3 == 2 ? "mask" : "image",
                                              (before + after) % 4 == 3 ? "tensor" : "ndarray"));
    return seeds;
}

std::vector<std::string> recordingWords() {
    return splitAt(R"("pil" "tensor" "ndarray" "mask" "image" "P" "PA" "1" "I" "F" "I;16" "RGBA" "CMYK" null [] {} -1 )"
                   R"(,"tensor_type":"Mask" ,"dtype":"bfloat16" ,"transparency":[999,-1] ,"orientation":6 )"
                   R"(,"palette":[1,2,3,4] ,"format":"JPEG" ,"torch_state":"a13" ,"torch_state":"state0" [0,0] 1e99 )"
                   "ToTensor() Normalize([0.5],[0.5]) Resize(4) RandomRotation(9) ToPILImage() v2.ToImage()",
                   " ");
}

} // namespace

const FuzzTarget recordingTarget = {"recording", exerciseRecording, recordingSeeds, recordingWords};

} // namespace rangelens
