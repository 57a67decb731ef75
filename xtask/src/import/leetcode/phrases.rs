//! The site's usual ways of saying that several answers are right, in English and in Chinese.

use crate::import::phrases::{Phrases, phrases};

/// Says outright that more than one answer is right.
pub static ANY_ANSWER: Phrases = phrases![
    r"\b(return|output|print)s? (the (size|index|position) (of|to) )?any\b|^find any\b",
    r"\breturns? (either( one)?( of|$)|one of (them|the (keys|\w+ (answers|solutions))))",
    r"\bany (\w+ )?(of them|answer|solution|one)\b.* (be|is) (\w+ ){0,2}(accept|correct)",
    r"(multiple|several) (\w+ )?(answers|solutions) (are|is) (allowed|accepted)",
    r"may be (multiple|several) (correct|valid) answers|\bany order that\b",
    r"\bchoose any (one )?answer|任意一[个种]作为答案|^任何.*答案都[会将]被",
    r"(返回|输出)(其中的?|它们中的)?(任一|任[意何](一[个种组条]|的?(有效|可能|合法)的))",
    r"返回[^，]{0,12}(任一|任[意何](一种)?(排列|矩阵|数组作为|可能的))",
    r"返回任[意何](满足|达成|符合|字符串|[\[(（])|任意返回|允许多个答案|多[个种]正确的?答案",
    r"(多[个种组]|不止一|不唯一).*(返回|输出).*任[一意何]|任[一意何]一?[个种]都可以通过",
];

/// The best of something over "any" choice is still one number.
pub static OF_A_BEST_VALUE: Phrases = phrases![r"所需|最少|最[大小]的?(值|差|总?分)|数量$"];

/// Names another answer, which may be just the example's in another order.
pub static OTHER_ANSWER: Phrases = phrases![
    r"^(output|输出)[:：].*( or |或)",
    r"\b(also|both)\b.{0,20}\baccept|\baccepted (too|as well)|\b(an)?other accept",
    r"\b(also( be)?( an?)?|(an)?other) (valid|correct|possible) (answer|output)",
    r"\balso (be|is|are) (considered |judged as )?correct",
    r"(也|同样)(是|会|将|被|都是|可以?(被|作为))[^，]{0,10}(接受|正确|答案|可通过|可行的?解)",
    r"(另一[个种]|其[他它])[^，]{0,8}(正确|可行|有效|满足题意)的?答案|都是(正确|有效|可接受)的?答案",
];

/// Names another value, which is an answer only if it has the answer's type.
pub static OTHER_VALUE: Phrases = phrases![
    r"\b(also( be)?( an?)?|(an)?other) (valid|correct|possible|solution)|\balso works?\b",
    r"(也|同样)是?(有效|合法|可行|满足|符合|可以)|另一[个种](正确|可行|有效|合法|可能)",
];

/// The sentence is on the error of a float, or on something that is not accepted.
pub static NO_OTHER_ANSWER: Phrases = phrases![
    r"10\^?\(?-\d|1e-\d|\bno other\b|\bnot (be )?accept|\b(not|never) return|误差|不[会被将]+接受"
];

/// "[1,4] is also valid, but it is not the smallest."
pub static BUT: Phrases = phrases![r"\b(but|however)\b|但"];

/// Said of a class, this means that its results are random.
pub static AT_RANDOM: Phrases = phrases![
    r"\b(return|pick|choose|generate)s? an? (\w+ )?random|\brandomly (pick|output|shuffle|choose)",
    r"随机(返回|选|输出|打乱)|返回.*随机",
];

/// "Another order is also accepted."
pub static OF_ORDER: Phrases = phrases![r"\border\b|[顺次]序"];
