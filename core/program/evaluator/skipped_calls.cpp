#include "core/program/evaluator/skipped_calls.h"

#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

/// `names` are parted by spaces. Each stands for itself and for all that is inside it.
bool isWithin(std::string_view function, std::string_view names) {
    return std::ranges::any_of(names | std::views::split(' '), [&](const auto& part) {
        const std::string_view name(part);
        return function.starts_with(name) && (function.size() == name.size() || function[name.size()] == '.');
    });
}

std::string_view lastNameOf(std::string_view function) {
    return function.substr(function.rfind('.') + 1);
}

/// Their functions return new values, but for the few that are known to work in place.
bool isArrayLibrary(std::string_view function) {
    return isWithin(function, "numpy torch torchvision cv2 PIL scipy skimage sklearn einops math random statistics");
}

bool changesFirstArgument(std::string_view function, const Arguments& arguments) {
    const std::string_view name = lastNameOf(function);
    const auto asksForIt = [&](const Argument& argument) {
        const bool isPlainFlag = argument.keyword.empty() && isWithin(function, "torch.nn.functional torchvision");
        if (isPlainFlag && argument.value.is<bool>())
            return argument.value.toBool();
        if (argument.keyword == "copy")
            return !argument.value.equals(true);
        return (mentions("inplace in_place", argument.keyword) || argument.keyword.starts_with("overwrite")) &&
               !argument.keyword.empty() && !argument.value.equals(false);
    };
    if (std::ranges::any_of(arguments, asksForIt) || isWithin(function, "PIL.ImageDraw"))
        return true;
    if (isWithin(function, "cv2"))
        return name.starts_with("draw") || name.starts_with("fill") ||
               mentions("arrowedLine circle ellipse floodFill line polylines putText randn randu rectangle", name);
    if (isWithin(function, "torch torchvision"))
        return name.ends_with('_') && !name.ends_with("__");
    return mentions("at copyto fill_diagonal place put put_along_axis putmask setitem shuffle", name);
}

} // namespace

bool onlyLooks(std::string_view function) {
    return isWithin(function, "builtins.print builtins.open matplotlib seaborn plotly IPython logging loguru warnings "
                              "pprint rich tqdm wandb tensorboardX os glob pathlib shutil tempfile time sys.stdout "
                              "torch.utils.tensorboard torch.utils.data torch.save torchvision.datasets "
                              "torchvision.utils.save_image torchvision.io.write_png torchvision.io.write_jpeg "
                              "numpy.save numpy.savez numpy.savez_compressed numpy.savetxt cv2.imshow cv2.imwrite "
                              "cv2.waitKey cv2.namedWindow cv2.destroyAllWindows skimage.io.imsave skimage.io.imshow "
                              "imageio.imwrite imageio.imsave tifffile.imwrite") &&
           !mentions("imread", lastNameOf(function));
}

bool writesFile(std::string_view name) {
    return name.contains("save") || name.contains("write") || name == "dump" || name == "tofile";
}

bool neverRaises(std::string_view function) {
    return isWithin(function, "builtins.print logging loguru warnings os.path.join os.path.basename os.path.dirname "
                              "os.path.splitext os.path.exists os.path.isfile");
}

bool keepsFile(std::string_view function) {
    return std::ranges::contains(std::array{"builtins.open", "pathlib.Path", "os.fspath", "os.path.abspath",
                                            "os.path.realpath", "os.path.normpath", "os.path.expanduser"},
                                 function);
}

bool passesExceptions(std::string_view function) {
    return onlyLooks(function) || isWithin(function, "torch h5py zipfile tarfile numpy");
}

bool changesSettings(std::string_view function) {
    const std::string_view name = lastNameOf(function);
    return isWithin(function, "numpy torch torchvision cv2 PIL") && !onlyLooks(function) &&
           !isWithin(function, "numpy.random numpy.testing torch.cuda torch.backends torch.distributed torch.autograd "
                               "torch.multiprocessing torch.testing torch.hub cv2.ocl") &&
           !name.contains("seed") && !name.contains("rng_state") &&
           !mentions(
               "no_grad enable_grad inference_mode set_grad_enabled set_printoptions printoptions errstate seterr "
               "set_num_threads set_num_interop_threads setNumThreads use_deterministic_algorithms "
               "set_float32_matmul_precision disable_beta_transforms_warning",
               name);
}

bool givesVariables(std::string_view function) {
    return isWithin(function, "builtins.globals builtins.locals");
}

bool isSetting(std::string_view attribute) {
    return isWithin(attribute, "numpy torch torchvision cv2 PIL random math builtins") &&
           !isWithin(attribute, "torch.backends PIL.Image.MAX_IMAGE_PIXELS PIL.PngImagePlugin");
}

bool mayDraw(std::string_view function) {
    return isWithin(function, "torch.nn torch.hub torch.distributions torch.utils.data.random_split torchvision.models "
                              "sklearn scipy.stats") ||
           (!isArrayLibrary(function) && !onlyLooks(function) && !isWithin(function, "builtins operator"));
}

std::vector<Object> changedArguments(std::string_view function, const Arguments& arguments, bool isStatement) {
    std::vector<Object> changed;
    const std::string_view name = lastNameOf(function);
    if (arguments.empty() || onlyLooks(function) || isWithin(function, "numpy.testing torch.testing"))
        return changed;
    if (isWithin(function, "builtins"))
        return mentions("setattr delattr", name) ? std::vector{arguments.front().value} : changed;
    // NumPy and cv2 take the array for the result after those that they read.
    const bool takesOutput = isWithin(function, "numpy cv2 scipy") &&
                             !mentions("array_equal array_equiv allclose isclose corrcoef histogram histogram2d "
                                       "intersect1d setdiff1d union1d average bincount interp where isin",
                                       name);
    for (const Argument& argument : arguments) {
        const bool isFirst = &argument == arguments.data();
        const bool isOutput = argument.keyword.empty() ? takesOutput && !isFirst && argument.value.value() != nullptr
                                                       : mentions("out dst output", argument.keyword);
        if (!isArrayLibrary(function) || isStatement || isOutput ||
            (isFirst && changesFirstArgument(function, arguments)))
            changed.push_back(argument.value);
    }
    return changed;
}

bool callsChangingMethod(std::string_view text) {
    for (const auto field : text | std::views::split('{') | std::views::drop(1)) {
        const std::string_view code = std::string_view(field).substr(0, std::string_view(field).find('}'));
        for (const auto part : code | std::views::split('.') | std::views::drop(1)) {
            const std::string_view call(part);
            // Pillow's `resize` makes a new image.
            if (const std::string_view method = call.substr(0, call.find('('));
                call.contains('(') && method != "resize" && changesItsObject(method))
                return true;
        }
    }
    return false;
}

bool makesWarningsRaise(std::string_view function, const Arguments& arguments) {
    return isWithin(function, "numpy.seterr numpy.errstate warnings.simplefilter warnings.filterwarnings") &&
           std::ranges::any_of(arguments,
                               [](auto& given) { return given.value.equals("raise") || given.value.equals("error"); });
}

bool changesItsObject(std::string_view method) {
    return method.ends_with('_') || method.starts_with("put") ||
           mentions("add alpha_composite append apply_transparency byteswap clear discard draft extend fill frombytes "
                    "insert itemset partition paste pop popitem remove resize reverse seek setdefault setfield shuffle "
                    "sort thumbnail update",
                    method);
}

} // namespace rangelens
