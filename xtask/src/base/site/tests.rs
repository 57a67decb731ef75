use super::*;
use crate::base::settings::Edition;

fn configured(toml: &str) -> Result<Sites> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(Config::FILE);
    std::fs::write(&file, toml).unwrap();
    Sites::checked(&Config::read(&file)?, &file)
}

fn form(sites: &Sites, url: &str) -> Option<String> {
    sites.at(url).unwrap().form_for(Address::parse(url).as_ref())
}

#[test]
fn each_page_leads_to_its_form() {
    let sites = configured("").unwrap();
    for (host, page, wanted) in [
        ("www.acmicpc.net", "/problem/1008", "/submit/1008"),
        ("acmicpc.net", "/problem/1008", "/submit/1008"),
        ("codeforces.com", "/contest/1543/problem/c?locale=en", "/contest/1543/submit/C"),
        ("m1.codeforces.com", "/problemset/problem/118/A", "/problemset/submit/118/A"),
        ("codeforces.com", "/gym/101991/problem/E", "/gym/101991/submit/E"),
        ("codeforces.com", "/group/Ab/contest/7/problem/A", "/group/Ab/contest/7/submit"),
        (
            "codeforces.com",
            "/problemsets/acmsguru/problem/99999/123",
            "/problemsets/acmsguru/submit/99999/123",
        ),
        ("atcoder.jp", "/contests/c1/tasks/c1_a", "/contests/c1/submit?taskScreenName=c1_a"),
        ("cses.fi", "/problemset/task/1068/", "/problemset/submit/1068/"),
        ("open.kattis.com", "/problems/hello", "/problems/hello/submit"),
    ] {
        let found = form(&sites, &format!("https://{host}{page}"));
        assert_eq!(found, Some(format!("https://{host}{wanted}")));
    }
    assert_eq!(form(&sites, "https://leetcode.cn/problems/two-sum/description/"), None);
}

#[test]
fn a_site_of_the_users_own_has_pages_and_a_language() {
    let sites = configured(
        r#"[sites.school]
        hosts = ["School.kattis.com"]
        pages = [{ path = "/p/{id}", form = "/send?p={id}" }]
        form = "https://school.kattis.com/send"
        language = "rustc ({edition})""#,
    );
    let sites = sites.unwrap();
    let form = |path: &str| form(&sites, &format!("https://school.kattis.com{path}")).unwrap();
    assert_eq!(form("/p/7"), "https://school.kattis.com/send?p=7");
    assert_eq!(form("/other"), "https://school.kattis.com/send");
    assert_eq!(sites.named("school").unwrap().language_for(Edition(2021)), "rustc (2021)");
}

#[test]
fn an_override_changes_only_what_it_names() {
    let sites = configured("[sites.cf]\nrustc = '1.92'\nsource_limit = '128KB'").unwrap();
    let site = sites.named("codeforces").unwrap();
    assert_eq!((site.rustc.unwrap().minor, site.source_limit), (92, Some(128 << 10)));
    assert_eq!(site.stack, Some(256 << 20));
}

#[test]
fn a_sites_platform_and_features_can_be_changed() {
    let toml = "sites.cf.target = 'a-b-c'\n[sites.own]\nfeatures = { proconio = ['derive'] }";
    let sites = configured(toml).unwrap();
    let build = |name: &str| sites.named(name).unwrap().clone();
    assert_eq!(build("codeforces").target.unwrap(), "a-b-c");
    assert_eq!(
        (build("own").target, &build("own").features["proconio"][0]),
        (None, &"derive".to_owned())
    );
    assert!(table::known().iter().all(|site| build(&site.name).target.is_some()));
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    for (lines, wanted) in [
        ("[sites.cf]\nopt_level = 4", "expected 0, 1, 2 or 3"),
        ("[sites.cf]\nopt_level = -1", "expected 0, 1, 2 or 3"),
        ("[sites.cf]\neditions = []", "expected a list of one or more"),
        ("[sites.cf]\neditions = [2020]", "expected a list of one or more"),
        ("[sites.cf]\nhosts = ['https://a.b']", "expected a list of host names"),
        ("[sites.cf]\ncfg = ['a b']", "expected a list of what follows"),
        ("[sites.cf]\nrustc = 1.80", "write this as"),
        ("[sites.cf]\nform = 'file:///a'", "expected a whole address"),
        ("[sites.cf]\npages = [{ path = '/p/{a}', form = '/s/{b}' }]", "the page `/p/{a}`"),
        ("[sites.cf]\ntarget = 'windows'", "expected a target as rustc names it"),
        ("[sites.cf]\ntagret = 'a-b-c'", "unknown key `tagret`; did you mean `target`?"),
        ("[sites.cf]\nstak = '8MB'", "unknown key `stak`; did you mean `stack`?"),
        ("\nhandle = 'a&count=1'", "expected a Codeforces handle"),
        ("\neditor = 'code -r'", "expected a list of a program"),
        ("\ndefault_site = 'beakjoon'", "unknown site `beakjoon`; did you mean `baekjoon`?"),
        ("\n[sites.codeforce]\nopt_level = 2", "unknown site `codeforce`; did you mean"),
    ] {
        let error = crate::base::fault::message(&configured(lines).unwrap_err());
        assert!(error.contains(&format!("ladle.toml:2: {wanted}")), "{error}");
    }
}

#[test]
fn a_fault_that_is_hard_to_see_is_explained() {
    for (line, wanted) in [
        ("handle =\u{a0}'a'", "not a plain one"),
        ("handle = “a”", "straight quotes"),
        (r#"editor = ["C:\Users\me\code.exe"]"#, "in single quotes"),
    ] {
        let error = configured(line).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn services_belong_to_the_known_sites_and_not_to_one_of_the_users() {
    let sites = configured("[sites.own]\nhosts = ['m1.codeforces.com']\n[sites.cf]\nopt_level = 2");
    let sites = sites.unwrap();
    let those = |has: fn(&Site) -> bool| -> Vec<&str> {
        sites.all.iter().filter(|site| has(site)).map(|site| site.name.as_str()).collect()
    };
    assert_eq!(those(|site| site.has_cph_submit), ["codeforces", "cses"]);
    assert_eq!(those(|site| site.has_whole_contest_page), ["codeforces"]);
    assert_eq!(those(|site| site.has_api(Api::CodeforcesStatus)), ["codeforces"]);
    assert_eq!(those(|site| site.has_api(Api::LeetcodeQuestions)), ["leetcode"]);
    assert_eq!(sites.with_driver().unwrap().name, "leetcode");
}

#[test]
fn a_number_leads_to_a_page_only_where_problems_go_by_numbers() {
    let sites = configured("").unwrap();
    let page = |site, name| sites.named(site).unwrap().page_by_number(name);
    assert_eq!(page("boj", "1000"), Address::parse("https://acmicpc.net/problem/1000"));
    assert_eq!([page("boj", "999"), page("boj", "soup"), page("cses", "1068")], [None, None, None]);
}

#[test]
fn a_site_that_is_given_2024_has_a_compiler_for_it() {
    let sites =
        configured("[sites.cses]\neditions = [2024]\n[sites.cf]\neditions = [2024]").unwrap();
    let minor = |site| sites.named(site).unwrap().rustc.unwrap().minor;
    assert_eq!([minor("cses"), minor("cf")], [85, 89]);
}
