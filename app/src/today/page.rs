//! The Today page.

use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local, web_sys::js_sys::Math};
use leptos_meta::Title;
use leptos_usher::{usher_id, usher_key};

use super::{MAX_TITLE_CHARS, PRIORITIES, Task, add_task, delete_task, list_tasks, set_task_done, tick};
use crate::{
    changes::{Changes, is_a_repeat},
    draft::{Draft, drafted},
    loaded::Loaded,
    settings::Preferences,
    workspace::Icon,
};

#[component]
pub fn TodayPage() -> impl IntoView {
    let preferences = expect_context::<Preferences>();
    let tasks = Loaded::new(|| (), |()| list_tasks());
    let all = move || tasks.get().unwrap_or_default().into_iter();
    let shown = move || all().filter(|task| !(task.is_done && preferences.is_on("hide_finished"))).collect::<Vec<_>>();
    let figure = move |label: &'static str, counts: fn(&Task) -> bool| {
        view! { <div class="card"><dt>{label}</dt><dd>{move || all().filter(counts).count()}</dd></div> }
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
                    {tasks.warning()}
                </section>
            </Transition>
            <NewTask/>
        </div>
    }
    .into_any()
}

#[component]
fn TaskRow(task: Task, tasks: Loaded<Vec<Task>>) -> impl IntoView {
    let (Task { id, title, priority, is_done }, changes) = (task, expect_context::<Changes>());
    let is_done = RwSignal::new(is_done);
    Effect::new(move || {
        let latest = tasks.get().into_iter().flatten().find(|task| task.id == id).filter(|_| !changes.is_sending());
        latest.inspect(|task| is_done.set(task.is_done));
    });
    let toggle = move |event| {
        let wanted = event_target_checked(&event);
        is_done.set(wanted);
        spawn_local(async move {
            if changes.report(set_task_done(id, wanted)).await.is_err() {
                is_done.try_set(!wanted);
            }
        });
    };
    let delete = move |click| {
        if !is_a_repeat(&click) {
            spawn_local(async move { _ = changes.once(format!("task {id}"), delete_task(id)).await });
        }
    };
    view! {
        <li {..usher_key(id)}>
            <input type="checkbox" aria-label="Done" checked=is_done prop:checked={is_done} {..tick().attributes()} {..usher_id(format!("task:{id}:done"))} on:change=toggle/>
            <span class="title">{title}</span>
            <span class="badge" data-priority=priority.clone()>{priority.clone()}</span>
            <button class="icon-button" aria-label="Delete" {..usher_id(format!("task:{id}:delete"))} on:click=delete>
                <Icon path="M5 7h14M10 4h4M7 7l1 13h8l1-13"/>
            </button>
        </li>
    }
}

#[component]
fn NewTask() -> impl IntoView {
    let (title, priority) = (Draft::new("task", String::new()), RwSignal::new(PRIORITIES[0].to_owned()));
    let (changes, token) = (expect_context::<Changes>(), StoredValue::new(None));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let sent = untrack(|| title.text());
        let same_task = *token.write_value().get_or_insert_with(|| (Math::random() * f64::from(u32::MAX)) as u32);
        let adding = add_task(sent.clone(), priority.get_untracked(), Some(same_task));
        spawn_local(async move {
            if changes.once(format!("add {sent}"), adding).await.is_err() {
                return;
            }
            if token.try_set_value(None).is_some() {
                // The user has left the page.
                Draft::forget_all("task");
            } else if untrack(|| title.text()) == sent {
                title.discard();
                priority.set(PRIORITIES[0].to_owned());
            }
        });
    };
    view! {
        <form class="card" aria-label="New task" on:submit=submit>
            <h2>"New task"</h2>
            <div class="new-task">
                <label><span class="label">"Task title"</span><input required maxlength=MAX_TITLE_CHARS use:drafted=title on:input=move |event| title.edit(&event)/></label>
                <label>
                    <span class="label">"Priority"</span>
                    <select bind:value=priority>{PRIORITIES.map(|priority| view! { <option>{priority}</option> })}</select>
                </label>
                <button class="button primary">"Add task"</button>
            </div>
        </form>
    }
}
