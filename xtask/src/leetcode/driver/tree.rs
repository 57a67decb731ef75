// The part of a driver that reads and writes trees in level order, without recursion.

type Tree = Option<std::rc::Rc<std::cell::RefCell<super::TreeNode>>>;

/// Subtrees may rightly be shared, so a cycle shows only as a tree that never ends.
const NODE_LIMIT: usize = 4_000_000;

impl Take for Tree {
    fn take(feed: &mut Feed) -> Self {
        let mut nodes: Vec<std::rc::Rc<std::cell::RefCell<super::TreeNode>>> = Vec::new();
        for place in 0..<usize as Take>::take(feed) {
            let Ok(val) = feed.token().parse() else { continue };
            let node = std::rc::Rc::new(std::cell::RefCell::new(super::TreeNode::new(val)));
            match place {
                0 => {}
                _ if place % 2 == 1 => nodes[place / 2].borrow_mut().left = Some(node.clone()),
                _ => nodes[place / 2 - 1].borrow_mut().right = Some(node.clone()),
            }
            nodes.push(node);
        }
        nodes.first().cloned()
    }
}

/// Reads a tree, or finds the node of `tree` that the case names by its value.
fn tree_or_node(feed: &mut Feed, tree: &Tree) -> Tree {
    let Some(rest) = feed.0.strip_prefix("node\n") else { return Take::take(feed) };
    feed.0 = rest;
    let val: i32 = Take::take(feed);
    level_order(tree).into_iter().flatten().find(|node| node.borrow().val == val)
}

/// The root, and then both links of every node, less the empty ones at the end.
fn level_order(root: &Tree) -> Vec<Tree> {
    let mut links = std::vec![root.clone()];
    let mut next = 0;
    while next < links.len() {
        if let Some(node) = links[next].clone() {
            links.push(node.borrow().left.clone());
            links.push(node.borrow().right.clone());
        }
        if links.len() > 2 * NODE_LIMIT {
            std::eprintln!("the returned tree has a cycle, or more than {NODE_LIMIT} nodes");
            std::process::exit(1);
        }
        next += 1;
    }
    while let Some(None) = links.last() {
        links.pop();
    }
    links
}

impl Show for Tree {
    fn show(&self, out: &mut String) {
        out.push('[');
        for (place, link) in level_order(self).iter().enumerate() {
            if place > 0 {
                out.push(',');
            }
            match link {
                Some(node) => node.borrow().val.show(out),
                None => ().show(out),
            }
        }
        out.push(']');
    }
}
