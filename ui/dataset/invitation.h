#pragma once

#include <functional>

class QWidget;

namespace rangelens::ui {

/// What the Dataset page shows before there is an audit: what one gives, and a button to `choose` the folder.
QWidget* makeAuditInvitation(const std::function<void()>& choose);

} // namespace rangelens::ui
