#include "core/ops/site.h"

#include <mutex>
#include <set>

namespace rangelens {

std::string_view lastingFileName(const std::string& name) {
    static std::mutex mutex;
    static std::set<std::string> names;
    const std::scoped_lock lock(mutex);
    return *names.insert(name).first;
}

} // namespace rangelens
