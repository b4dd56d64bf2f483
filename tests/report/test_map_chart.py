from gtrank.report.policy.map_chart import _middle


def test_the_letter_of_a_bent_region_keeps_off_its_borders():
    arm, block = (
        [(8, column) for column in range(20)],
        [(row, column) for row in range(3, 8) for column in range(15, 20)],
    )
    assert _middle(arm + block) in {(5, 17), (6, 17)}
    assert _middle(arm[:5]) == (8, 2)
