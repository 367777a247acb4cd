#pragma once

#include <QAction>
#include <QWidget>

namespace rangelens {

/// A command of the View menu. Its key works only while `owner` has the focus, so never while typing code.
template <class Slot>
QAction* addViewAction(QWidget* owner, const QString& text, const QKeySequence& shortcut, Slot slot) {
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setProperty("menu", "View");
    owner->addAction(action);
    QObject::connect(action, &QAction::triggered, owner, std::move(slot));
    return action;
}

} // namespace rangelens
