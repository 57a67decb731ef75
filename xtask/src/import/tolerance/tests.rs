use super::*;

#[track_caller]
fn all_give(absolute: Option<f64>, relative: Option<f64>, statements: &[&str]) {
    let expected = StatedTolerance::Certain(Tolerance { absolute, relative });
    let misread = Vec::from_iter(statements.iter().filter(|it| read(it) != expected));
    assert!(misread.is_empty(), "{misread:#?}");
}

#[track_caller]
fn all_are_unread(statements: &[&str]) {
    let is_unread = |statement: &str| matches!(read(statement), StatedTolerance::Unread(_));
    let misread = Vec::from_iter(statements.iter().filter(|it| !is_unread(it)));
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn a_number_is_read_in_each_notation() {
    for number in [
        "10^-6",
        "10⁻⁶",
        "10^−6",
        "10^(-6)",
        "10^\u{2009}-\u{2009}6",
        "10-6",
        "$$$10^{-6}$$$",
        r"\({10}^{ - 6}\)",
        r"$\mathbf{10^{-6}}$",
        "10^−6$10^{-6}$",
        "1E-6",
        r"$1\mathrm{e}{-6}$",
        r"$1 \times 10^{-6}$",
        "0.1·10⁻⁵",
        "0.000001",
        ".000001",
        "0,000001",
        "$0{,}000001$",
        "０．０００００１",
        "１０^－６",
    ] {
        let english = format!("Print it with an absolute or relative error of at most {number}.");
        let korean = format!("넓이를 구한다. 절대/상대 오차는 {number}까지 허용한다.");
        all_give(Some(1e-6), Some(1e-6), &[&english, &korean]);
    }
}

#[test]
fn either_kind_is_read_in_each_language() {
    all_give(
        Some(1e-4),
        Some(1e-4),
        &[
            "The answer counts as correct if its relative or absolute\nerror doesn't exceed 1e-4.",
            "Get the depth right to within 1e-4 absolute or relative error.",
            "It passes when the absolute or relative error from the true depth is less than 1e-4.",
            "Ответ засчитывается, если абсолютная или относительная погрешность не превосходит 10^{-4}.",
            "모범 답안과의 절대 오차 또는 상대 오차가 10^-4 이하이면 맞는다.",
            "深さを出力せよ．絶対誤差あるいは相対誤差は 10^{-4} 以下でなければならない．",
            "绝对或相对误差不超过 10^-4 的答案可以通过。",
        ],
    );
}

#[test]
fn an_error_of_no_stated_kind_is_absolute() {
    all_give(
        Some(1e-3),
        None,
        &[
            "오차는 10^-3 이내여야 한다.",
            "0.001 이하의 오차는 허용된다.",
            "정답과의 오차가 0.001을 넘지 않으면 된다.",
            "An error of up to 0.001 is allowed.",
            "Answers within 10-3 will be accepted.",
            "Print the area with an error of at most 0.001.",
            "Answers within 10-3 of the true mean are accepted.",
            "Your answer may differ from the jury's answer by no more than 1e-3.",
            "Выведите глубину с точностью до 0,001.",
            "絶対誤差が 10^{-3} 以下なら正解。",
            "与标准答案误差在 10^-3 以内即可。",
            "与标准答案相差 10^-3 以内即可。",
            "出力には誤差 1e-3 まで認める。",
        ],
    );
}

#[test]
fn a_percentage_is_a_share_of_a_relative_error() {
    all_give(
        None,
        Some(1e-3),
        &[
            "상대 오차는 0.1%",
            "상대 오차는 0.1%까지 허용한다.",
            "상대 오차는 ０．１％ 이내여야 한다.",
            "정답과의 상대 오차가 0.1 퍼센트 이하이면 된다.",
            r"The relative error must not exceed $0.1\%$.",
            "Your answer may have a relative error of 0.1 percent.",
            "Относительная погрешность ответа не должна превышать 0,1 процента.",
        ],
    );
    all_are_unread(&[
        "Print the share with an error of at most 0.1%.",
        "Print the share with an absolute error of at most 0.1%.",
        "Your answer may have a relative error of 5-10%.",
        "Your answer may have a relative error of 0.1‰.",
    ]);
}

#[test]
fn each_kind_may_have_its_own_bound() {
    all_give(
        Some(1e-4),
        Some(1e-8),
        &[
            "Your answer needs an absolute error of at most 1e-4 or a relative error of at most 1e-8.",
            "상대 오차가 10^-8 이하이거나 절대 오차가 10^-4 이하이면 정답이다.",
        ],
    );
    all_are_unread(&[
        "Your answer needs an absolute error of at most 1e-4 and a relative error of at most 1e-8.",
        "Your answer needs an absolute and relative error of at most 1e-4.",
        "Your answer needs an absolute error of 1e-4 or an absolute error of 1e-8.",
    ]);
}

#[test]
fn a_bound_may_be_repeated_but_not_contradicted() {
    let rule = "An absolute or relative error of 1e-6 is fine.";
    let formula = r"That is, an answer a is accepted if $\frac{|a-b|}{\max(1,|b|)} \le 10^{-6}$.";
    all_give(
        Some(1e-6),
        Some(1e-6),
        &[
            &format!("{rule} {formula}"),
            &format!("오차는 10^-6 이내여야 한다. {rule}"),
            &format!("The answer does not change under an error of 1e-9. {rule}"),
        ],
    );
    all_are_unread(&[
        formula,
        &format!("{rule} {}", formula.replace("-6", "-9")),
        &format!("{rule} Print the angle with an error of at most 0.01."),
        &format!("{rule} Print the angle with an absolute error of at most 1e-6."),
    ]);
}

#[test]
fn a_sentence_in_no_known_form_is_left_to_the_user() {
    all_are_unread(&[
        "An absolute or relative error of 1e-3 is not allowed.",
        "An answer with an error of more than 1e-3 may pass.",
        "An answer with an error of not less than 1e-3 may pass.",
        "오차는 10^-3까지 허용하지 않는다.",
        "Ответ с погрешностью 0,01 не будет засчитан.",
        "The input has\nan absolute or relative error of at most 0.01.",
        "Each resistor must have a relative error of at most 5%.",
        "저울의 오차는 0.1 이내여야 한다.",
        "Print the least step such that the error is at most 0.01.",
        "오차가 0.01 이하인 가장 작은 간격을 출력한다.",
        "An answer with an error of at most 0.1 earns 30 points.",
        "Print the relative speed with an error of at most 0.01.",
        "Print it in metres with an error of at most 0.1 mm.",
        r"Print it with an error of at most $10^{-3} \cdot n$.",
        "Print it with an error of at most 0.01/2.",
        r"Print it with an absolute error of at most $\frac{1}{1000}$.",
        "Print it with an absolute error of at most 10^6.",
        "Print it with an absolute error of at most 0.5.",
        "Print it with an absolute error of at most 10-15.",
        "Print it with an absolute error of at most 10−410^{-4}.",
        "Your answer must be accurate to 6 decimal places.",
        "오차는 소수점 아래 여섯째 자리까지 허용한다.",
    ]);
}

#[test]
fn an_error_that_is_part_of_the_task_is_no_tolerance() {
    all_are_unread(&[
        "상대 오차가 1% 이하일 때 필요한 최소 횟수를 출력한다.",
        "오차는 0.05 이내여야 한다.",
        "相対誤差が 1% 以下の製品の個数を出力せよ。",
        "A student's answer is accepted if its relative error is at most 5%.",
        "Выведите вероятность того, что погрешность измерения не превысит 0.01.",
        "Return the probability that the absolute error is at most 0.005.",
        "Return the fraction of sensors with a relative error of at most 1%.",
    ]);
}

#[test]
fn a_rule_that_says_more_or_says_it_otherwise_is_left_to_the_user() {
    all_are_unread(&[
        "Your answer is accepted if the sum of absolute errors is at most 10^-2.",
        "Your answer needs an absolute error of at most 0.01. The relative error must be tiny too.",
        "It is accepted with an error of at most 1e-6, and extra digits do not affect that.",
        "Your answer must be within 10^-6 (absolute or relative) of the jury's answer.",
        "An answer that is off by at most 0.01 is accepted.",
        "想定解との差が 10^-6 以下であれば許容される。",
        "Ответ будет засчитан, если он совпадает с правильным до 10^-6.",
        "모범 답안과의 차이가 0.001 이하인 경우 맞는 것으로 인정된다.",
    ]);
}

#[test]
fn other_talk_is_no_tolerance() {
    for statement in [
        "",
        "Each p is at least 10^-6. Print the error count.",
        "Print `error` if the list has 0 items.",
        "정답은 2^63-1보다 작거나 같다.",
        "[1,2,3]\nerror",
        "The list [0,1] is also accepted.",
        "Round the answer to 2 decimal places.",
        "소수점 아래 셋째 자리까지 출력한다.",
        "The answer does not change under an absolute error of 1e-9.",
        "1e-9의 오차로 답이 달라지는 입력은 없다.",
        "Ответ не изменится при погрешности 10^{-9}.",
    ] {
        assert_eq!(read(statement), StatedTolerance::None, "{statement}");
    }
}
