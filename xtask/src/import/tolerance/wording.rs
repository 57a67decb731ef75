//! How statements allow an error, in English, Russian, Korean, Japanese and Chinese.
//!
//! But for [`TOPIC`] and [`AT_MOST`], these see a [folded](super::notation::FoldedSentence) sentence.

use crate::import::phrases::{Phrases, phrases};

/// A sentence with none of these is not looked at.
pub static TOPIC: Phrases = phrases![
    "error|toleran|precis|accura|within|differ|accept|correct",
    "погрешн|ошибк|точност|отлича|правильн|зачт|засчит",
    "오차|정답|인정|誤差|正解|許容|误差|答案|结果",
];

/// These hold the only negations that a rule may have.
pub static AT_MOST: Phrases = phrases![
    r"\b(at most|up to|within|below|(less|smaller) than( or equal to)?)\b",
    r"\b(no|not)( be)? (more|greater|larger|bigger) than\b",
    r"\b((do|does|will|should|must) not|(do|does|wo|should)n't|not) exceed(s|ing)?\b",
    r"\\le(q|qslant)?\b|<=?",
    "не (будет |будут |должна )?(превосход|превыш|превыс)[а-я]+|не бол(ее|ьше)( чем)?",
    "이하|이내|미만|까지|보다작(거나같)?|[을를]?(넘지|초과하지)않",
    "(以下|以内|未満)(でなければ(ならない|なりません))?|まで|を超え(ない|なければ)",
    "不超过?|小于(等于)?|范围以?内|之?内",
];

pub static ERROR: Phrases = phrases![
    r"\b(errors?|tolerance|precision|accura(te|cy))\b",
    "погрешн|ошибк|точност|오차|誤差|误差"
];

/// Bounds a distance without calling it an error.
pub static CLOSENESS: Phrases = phrases![r"≤ # (of|from)\b|\bdiffer|\|.*≤", "отлича|차이|差|#的?≤"];

/// Allows an error, though it may give no fraction for it.
pub static ALLOWANCE: Phrases = phrases![
    r"\b(errors?|tolerance)\b.*\b(allowed|accepted|tolerated|decimal (places?|point)|digits)\b",
    r"\b(accura(te|cy)|correct to|precision)\b.*\b(decimal|digits)\b",
    "точност.*знак|오차.*(허용|자리)|허용.*오차|誤差.*(許容|許され|桁)",
];

/// A promise about the tests: small errors make no difference to the answer.
pub static ROBUST_INPUT: Phrases = phrases![
    r"(\bnot|n't|\bnever) (change|affect)|\b(unchanged|(stays|remains) the same)\b",
    "не (измен|меня|повлия|влия)",
    "(달라지|바뀌|변하).*(않|없)|(変わら|変化し)(ない|ません)|不会?(改变|影响)",
];

const MEASURE: &str = "(errors?|tolerance|precision|accuracy)";
const TRUTH: &str = "(the )?(actual|correct|true|exact|expected|reference|optimal|jury|judge)";
/// What may follow a bound. A unit or a factor would change its meaning.
const END: &str =
    r"( ?($|[,;:)])| (is|are|will|would|or|and|then|for|compared|from|with|или|либо|то|от)( |$))";

/// The forms that make a number the limit of an error. Each has one `#`.
pub static BOUND: Phrases = phrases![
    format!(r"\b{MEASURE}( (of|is|may|can|should|must|be|that|which))*( ≤)? #{END}"),
    format!(r"\b{MEASURE} (of|in|from|between|with|compared|\()[a-z'() ]{{1,60}} ≤ #{END}"),
    format!(r"≤ (an? )?#( (in|of))?( (absolute|relative|or))* {MEASURE}\b"),
    format!(r"≤ # (of|from) {TRUTH}"),
    r"^answers ≤ # (are|will be) (accepted|considered correct)$".to_owned(),
    format!(r"\bdiffers? from {TRUTH}[a-z' ]{{1,20}} by ≤ #{END}"),
    format!("(погрешност|ошибк)[а-я]*,?( [а-я]+){{0,4}} ≤ #{END}"),
    format!("(точностью|погрешностью)( до)? #{END}"),
    "오차(의?범위)?[는가]?(최대)?#(≤|[을를]?허용|이다|입니다|$)".to_owned(),
    "#≤의?(절대|상대|/|또는)*오차".to_owned(),
    "誤差[がは]?[,、]?(高々)?#≤|#≤の(絶対|相対)?誤差".to_owned(),
    "(误差|相差|差距)(范围)?((需?在)?#的?≤|(≤|在)#($|[,的]))".to_owned(),
];

/// The sentence is about what the solution prints, and is no part of the story.
pub static OF_THE_ANSWER: Phrases = phrases![
    r"\banswers?\b|\byour (output|solution|result|program)",
    r"\b(output|solution|result)s?\b.*\b(accepted|correct)\b",
    "ответ|정답|출력(값|한값)|正解|正答|出力(に|の|は|が|した)|答案",
    // "Print the area with an error of…", unlike "Print the number of sensors with an error of…".
    r"^(print|output|return|display) (it|them|(the|an?|one)( [a-z]+){1,2}) (with|to|≤) ",
    "^выведите( [а-я]+){1,2} с (точностью|погрешностью|абсолютной|относительной)",
];

pub static LIMIT: Phrases = phrases!["≤|до #"];

/// The sentence tells what the site accepts.
pub static ACCEPTANCE: Phrases = phrases![
    r"\b(accepted|(considered|counts?|judged)( as)? correct)\b|\b(your answer|the jury's answer)\b",
    "зачт|засчит|인정|허용|정답으로|許容|正解と",
];

/// A sentence that says nothing but that an error is allowed.
pub static BARE_RULE: Phrases = phrases![
    r"^(an? |the )?(absolute |relative )?errors?( of)?( ≤)? # (is|are|will be) (allowed|accepted)$",
    r"^(the )?(absolute|relative) error( (may|can|should|must|be))* ≤ #$",
    "^(단,)?(절대|상대)?오차[는가]?(최대)?#≤?(허용|이?[어여]야|이?면된다)[가-힣]{0,4}$",
    "^(단,)?#≤의?(절대|상대)?오차[는를가]허용[가-힣]{0,4}$",
    "^(절대|상대|허용)오차[는가]?#≤?(이다|입니다)?$",
];

/// With any of these a sentence may deny, or be about the input, or hold only for part of a score.
pub static DOUBT: Phrases = phrases![
    r"\b(no|not|never|cannot|unless|except|without|wrong|incorrect|rejected|exactly)\b|n't\b",
    r"\b(guarantee[ds]?|input|given|assume|measured|subtasks?|scores?)\b|# points?\b",
    r"\b(sum|total|mean|average) (of )?(the )?(absolute |relative |squared )*errors?\b",
    // The error is a condition on what is to be found.
    r"\b(such that|whose)\b|котор|≤인[^경]|≤[이가]되는|≤[とに]なる[^よ]",
    "(^| )(не|нет|ни) |гарантир|входн|неверн|неправильн|балл",
    "않|없|아니|아닌|못|안[된됩]|오답|틀[린렸립]|보장|입력|주어[진집]다|측정|서브태스크|점수|#점",
    "ない|ません|不正解|誤答|保証|入力|部分点",
    "不[会能被是]|错误|保证|输入",
];

pub static ABSOLUTE: Phrases = phrases!["absolute|абсолютн|절대|絶対|绝对"];
pub static RELATIVE: Phrases = phrases!["relative|относительн|상대|相対|相对"];

pub static ERROR_OF_A_KIND: Phrases = phrases![
    format!("(absolute|relative) {MEASURE}"),
    "(абсолютн|относительн)[а-я]+ (погрешн|ошибк|точност)".to_owned(),
    "(절대|상대)오차|(絶対|相対)誤差|(绝对|相对)误差".to_owned(),
];

pub static EITHER_KIND: Phrases = phrases![
    r"(absolute|relative)( errors?)?( or | ?/ ?)(an? |the )?(absolute|relative)",
    "(абсолютн|относительн)[а-я]+( погрешност[а-я]+)? (или|либо) (абсолютн|относительн)",
    "(절대|상대)(오차)?(/|또는|혹은|나)(절대|상대)",
    "(絶対|相対)(誤差)?(/|または|又は|あるいは|もしくは|か)(絶対|相対)",
    "(绝对|相对)(误差)?或者?(绝对|相对)",
];

pub static OR: Phrases = phrases![r"\bor\b| или | либо |거나|또는|혹은|または|あるいは|或"];
