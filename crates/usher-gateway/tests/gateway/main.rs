//! The gateway over real sockets, on SQLite and on a real PostgreSQL, with simulated tabs.

/// Makes a test for each store out of `async fn name(world: World)`.
macro_rules! on_both_stores {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                super::$name(crate::world::World::on_sqlite().await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn postgres() {
                super::$name(crate::world::World::on_postgres().await).await;
            }
        }
    )*};
}

mod answers;
mod approvals;
mod errands;
mod first_format;
mod limits;
mod openapi;
mod own_agents;
mod reach;
mod records;
mod room;
mod tab;
mod weaknesses;
mod world;
