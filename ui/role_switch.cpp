#include "ui/role_switch.h"

#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/segments.h"

namespace rangelens::ui {

RoleSwitch::RoleSwitch(Workspace* workspace) {
    auto* roles = new Segments({{tr("Image"), tr("Take the file's values for brightness")},
                                {tr("Mask"), tr("Take the file's values for class ids")}});
    QLabel* guess = makeLabel(tr("guessed"), "muted");
    guess->setObjectName("roleGuess");
    guess->setToolTip(tr("Guessed from the file's pixels and name. Click the right one if it is wrong."));
    QBoxLayout* row = makeRow(this, {10, 0, 0, 0}, 7);
    row->addWidget(roles);
    row->addWidget(guess);
    hide();

    connect(roles, &Segments::chosen, workspace,
            [workspace](int role) { workspace->setRole(static_cast<Role>(role)); });
    const auto showRole = [=, this] {
        roles->setCurrent(static_cast<int>(workspace->inputs().role));
        guess->setText(workspace->inputs().isRoleInDoubt ? tr("unsure") : tr("guessed"));
        guess->setVisible(!workspace->isRoleChosen());
        const auto isOfMask = [](const InspectedStage& stage) {
            return stage.measured->value.meaning.source == Source::Mask;
        };
        const bool hasMask = workspace->inputs().mask || std::ranges::any_of(workspace->snapshot().stages, isOfMask);
        // A file that comes with a mask, or a recording that holds one, is the image.
        setVisible(workspace->inputs().file && (!hasMask || workspace->inputs().role == Role::Mask));
    };
    connect(workspace, &Workspace::inspected, this, showRole);
    connect(workspace, &Workspace::failed, this, showRole);
}

} // namespace rangelens::ui
