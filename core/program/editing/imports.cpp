#include "core/ops/catalogue.h"
#include "core/program/editing/rewriter.h"

#include <algorithm>
#include <set>

namespace rangelens {
namespace {

void collectNames(const Node& node, std::set<std::string>& names) {
    if (node.is(Node::Kind::Name) || node.is(Node::Kind::Import))
        names.insert(node.name);
    for (const Node& child : node.children)
        collectNames(child, names);
}

bool isImportStatement(const Node& statement) {
    return statement.is(Node::Kind::Block) && !statement.children.empty() && statement[0].is(Node::Kind::Import);
}

std::string importFor(const std::string& name) {
    if (name == "np")
        return "import numpy as np";
    if (name == "torch" || name == "cv2")
        return "import " + name;
    if (name == "Image" || name == "ImageOps")
        return "from PIL import " + name;
    if (name == "tv_tensors" || name == "transforms")
        return "from torchvision import " + name;
    if (name == "TF")
        return "import torchvision.transforms.functional as TF";
    if (name == "ImageReadMode")
        return "from torchvision.io import ImageReadMode";
    if (name == "v2" || name == "InterpolationMode" || findOperation("torchvision.transforms." + name))
        return "from torchvision.transforms import " + name;
    return findOperation("torchvision.transforms.v2." + name) ? "from torchvision.transforms.v2 import " + name : "";
}

} // namespace

std::string Rewriter::withImports(std::string code, const TextEdit& first) const {
    const Node& root = rootOf(first.file);
    const std::vector<Node>& statements = root.children;
    const auto firstImport = std::ranges::find_if(statements, isImportStatement);
    if (firstImport == statements.end() || firstImport->span.end > first.begin)
        return code;
    std::set<std::string> before;
    std::set<std::string> after;
    collectNames(root, before);
    collectNames(parse(code).root, after);
    // A line that was pasted with its `>>>` prompt keeps it.
    const int begin = firstImport->span.begin;
    const std::size_t lineStart = begin == 0 ? 0 : code.find_last_of("\n\xBF", begin - 1) + 1;
    const std::string indentation = code.substr(lineStart, begin - lineStart);
    const char* lineBreak = !code.contains("\r\n") ? "\n" : "\r\n";
    std::string imports;
    for (const std::string& name : after)
        if (const std::string line = before.contains(name) ? "" : importFor(name); !line.empty())
            imports.append(line).append(lineBreak).append(indentation);
    return code.insert(begin, imports);
}

} // namespace rangelens
