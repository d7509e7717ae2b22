use playsheet_runtime::Numbers;
use playsheet_runtime::support::Cells;

type Forty = Cells<Numbers<u8, u64, 1, 40>, Option<u8>, 40>;

#[test]
fn keys_start_at_the_least_number() {
    let cells = Forty::from_fn(|key| (key % 20 == 0).then_some(7));
    assert_eq!((cells[20], cells[21]), (Some(7), None));
    assert!(cells.holding(Some(7)).iter().eq([20, 40]));
}

#[test]
fn loading_needs_a_value_for_each_cell() {
    let cells = Forty::from_fn(Some);
    let saved = serde_json::to_string(&cells).unwrap();
    assert_eq!(serde_json::from_str::<Forty>(&saved).unwrap(), cells);
    assert!(serde_json::from_str::<Forty>(&saved.replace("[1,", "[")).is_err());
    assert!(serde_json::from_str::<Forty>(&saved.replace("[1,", "[1,1,")).is_err());
}
