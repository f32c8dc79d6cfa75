//! The Today page.

use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use leptos_meta::Title;
use leptos_usher::{usher_id, usher_key};

use super::{MAX_TITLE_CHARS, PRIORITIES, Task, add_task, delete_task, list_tasks, set_task_done};
use crate::{notice::Notice, settings::Preferences, workspace::Icon};

#[derive(Clone, Copy)]
struct Tasks {
    list: Resource<Result<Vec<Task>, ServerFnError>>,
    notice: Notice,
}

impl Tasks {
    fn all(self) -> Vec<Task> {
        self.list.get().and_then(Result::ok).unwrap_or_default()
    }

    /// Makes a change, and then shows whatever the server holds.
    async fn change(self, change: impl Future<Output = Result<(), ServerFnError>>) -> bool {
        let went_through = self.notice.report(change.await);
        // The user may have left the page meanwhile.
        if !self.list.is_disposed() {
            self.list.refetch();
        }
        went_through
    }
}

#[component]
pub fn TodayPage() -> impl IntoView {
    let preferences = expect_context::<Preferences>();
    let tasks = Tasks { list: Resource::new(|| (), |()| list_tasks()), notice: expect_context() };
    let shown = move || {
        tasks
            .all()
            .into_iter()
            .filter(move |task| !(task.is_done && preferences.is_on("hide_finished")))
            .collect::<Vec<_>>()
    };
    let figure = move |label: &'static str, counts: fn(&Task) -> bool| {
        view! { <div class="card"><dt>{label}</dt><dd>{move || tasks.all().into_iter().filter(counts).count()}</dd></div> }
    };
    let failure = move || {
        tasks.list.get()?.err().map(|_| view! { <p class="empty" role="alert">"Your tasks could not be loaded."</p> })
    };
    view! {
        <Title text="Today · Claims Desk"/>
        <div class="page">
            <h1>"Today"</h1>
            <p class="lead">"Welcome back, " {move || preferences.get("display_name")} ". Here is what needs you."</p>
            <Transition>
                <dl class="figures" hidden=move || !preferences.is_on("show_summary")>
                    {figure("Open", |task| !task.is_done)}
                    {figure("High priority", |task| !task.is_done && task.priority == "High")}
                    {figure("Finished", |task| task.is_done)}
                </dl>
                <section class="card" aria-label="Tasks">
                    <h2>"Tasks"</h2>
                    <ul class="tasks">
                        <For each=shown key=|task| task.id let:task>
                            <TaskRow task tasks/>
                        </For>
                    </ul>
                    {failure}
                </section>
            </Transition>
            <NewTask tasks/>
        </div>
    }
    .into_any()
}

#[component]
fn TaskRow(task: Task, tasks: Tasks) -> impl IntoView {
    let Task { id, title, priority, is_done } = task;
    let is_done = RwSignal::new(is_done);
    let toggle = move |event| {
        let wanted = event_target_checked(&event);
        is_done.set(wanted);
        spawn_local(async move {
            if !tasks.change(set_task_done(id, wanted)).await {
                is_done.try_set(!wanted);
            }
        });
    };
    let delete = move |_| spawn_local(async move { _ = tasks.change(delete_task(id)).await });
    view! {
        <li {..usher_key(id)}>
            <input type="checkbox" aria-label="Done" checked=is_done prop:checked={is_done} {..usher_id(format!("task:{id}:done"))} on:change=toggle/>
            <span class="title">{title}</span>
            <span class="badge" data-priority=priority.clone()>{priority.clone()}</span>
            <button class="icon-button" aria-label="Delete" {..usher_id(format!("task:{id}:delete"))} on:click=delete>
                <Icon path="M5 7h14M10 4h4M7 7l1 13h8l1-13"/>
            </button>
        </li>
    }
}

#[component]
fn NewTask(tasks: Tasks) -> impl IntoView {
    let (title, priority) = (RwSignal::new(String::new()), RwSignal::new(PRIORITIES[0].to_owned()));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let added = add_task(title.get_untracked(), priority.get_untracked());
        spawn_local(async move {
            if tasks.change(added).await {
                title.try_set(String::new());
            }
        });
    };
    view! {
        <form class="card" aria-label="New task" on:submit=submit>
            <h2>"New task"</h2>
            <div class="new-task">
                <label><span class="label">"Task title"</span><input required maxlength=MAX_TITLE_CHARS bind:value=title/></label>
                <label>
                    <span class="label">"Priority"</span>
                    <select bind:value=priority>{PRIORITIES.map(|priority| view! { <option>{priority}</option> })}</select>
                </label>
                <button class="button primary">"Add task"</button>
            </div>
        </form>
    }
}
