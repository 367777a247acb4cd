#include "core/ops/arrays/arguments.h"

namespace rangelens {

void addArrays(Library& library) {
    for (const auto add : {addElementwise, addChoosing, addAxisMoves, addReshaping, addJoining, addCreation,
                           addExtremes, addSums, addSpreads, addProperties, addLabelOperations, addTensorflow})
        add(library);
}

} // namespace rangelens
