// The part of a driver that reads and writes linked lists, without recursion.

impl Take for Option<Box<super::ListNode>> {
    fn take(feed: &mut Feed) -> Self {
        let mut head = None;
        let mut tail = &mut head;
        for _ in 0..<usize as Take>::take(feed) {
            tail = &mut tail.insert(Box::new(super::ListNode::new(Take::take(feed)))).next;
        }
        head
    }
}

impl Show for Option<Box<super::ListNode>> {
    fn show(&self, out: &mut String) {
        let mut values = Vec::new();
        let mut link = self;
        while let Some(node) = link {
            values.push(node.val);
            link = &node.next;
        }
        values.show(out)
    }
}
