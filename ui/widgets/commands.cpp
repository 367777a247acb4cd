#include "ui/widgets/commands.h"

#include <QMenuBar>

#include <algorithm>

namespace rangelens::ui {
namespace {

QAction* filedUnder(const char* menu, QWidget* owner, QAction* action) {
    action->setProperty("menu", menu);
    owner->addAction(action);
    return action;
}

bool hasCommand(const QList<QAction*>& commands, const QAction* action) {
    return !action->isSeparator() &&
           std::ranges::any_of(commands, [&](const QAction* other) { return other->text() == action->text(); });
}

} // namespace

QAction* addCommand(QWidget* owner, const char* menu, const QString& text, const QKeySequence& keys,
                    const std::function<void()>& run) {
    auto* action = new QAction(text, owner);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, owner, run);
    return filedUnder(menu, owner, action);
}

QAction* addViewCommand(QWidget* owner, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run) {
    QAction* action = addCommand(owner, "View", text, keys, run);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    return action;
}

QMenu* makeLiveMenu(QWidget* parent, const std::function<void(QMenu*)>& fill) {
    auto* menu = new QMenu(parent);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(menu);
    });
    return menu;
}

QMenu* addSubmenu(QWidget* owner, const char* menu, const QString& text, const std::function<void(QMenu*)>& fill) {
    QMenu* submenu = makeLiveMenu(owner, fill);
    submenu->setTitle(text);
    filedUnder(menu, owner, submenu->menuAction());
    return submenu;
}

void addDivider(QWidget* owner, const char* menu) {
    filedUnder(menu, owner, new QAction(owner))->setSeparator(true);
}

QString menuTextOfPath(const QString& path) {
    QString text = path.section('/', -2);
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

QStringList menuNames() {
    return {"File", "Edit", "View", "Pipeline", "Help"};
}

QList<QAction*> commandsIn(const QWidget* window, const QString& menu, bool onlyInView) {
    QList<const QWidget*> owners = window->findChildren<const QWidget*>();
    owners.prepend(window);
    QList<QAction*> commands;
    for (const QWidget* owner : owners) {
        if (owner->inherits("QMenu") || (onlyInView && !owner->isVisible()))
            continue;
        for (QAction* action : owner->actions())
            if (action->property("menu") == menu && !hasCommand(commands, action))
                commands << action;
    }
    return commands;
}

void addMenus(QMenuBar* bar, const QWidget* window) {
    for (const QString& name : menuNames()) {
        QMenu* menu = makeLiveMenu(bar, [=](QMenu* opened) { opened->addActions(commandsIn(window, name, true)); });
        menu->setTitle('&' + name);
        bar->addMenu(menu);
    }
}

} // namespace rangelens::ui
