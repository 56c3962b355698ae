//! One small edit of a source, and the *sites* of a source: the parts, such as a condition, of
//! which a program can hold several versions and choose one at run time.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditKind {
    Operator,
    /// A number, a character or a string is changed.
    Constant,
    /// One name stands for another, as `j` for `i` or `max` for `min`.
    Name,
    OffByOne,
    /// A statement is removed or moved, or `if` becomes `else if` or the like.
    Statement,
    /// An integer type is made wider or narrower.
    IntegerType,
    ArrayLength,
    /// A variable that had no initial value gets one.
    InitialValue,
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// The bytes of the source that are replaced.
    pub span: Range<usize>,
    pub new: String,
    pub kind: EditKind,
    /// How unusual the slip is that this edit would mend. The most natural edits cost about 10, and
    /// far-fetched ones about 50.
    pub cost: u32,
    /// The bytes that a site has to cover to hold this edit. They are usually just its span.
    pub context: Range<usize>,
    /// The index of the smallest such site. An edit that has none needs a build of its own.
    pub site: Option<usize>,
    /// What a site holds in place of `new`, if `new` could keep other versions from compiling.
    pub stand_in: Option<String>,
    /// The variables whose type or length the edit changes.
    pub variables: Vec<String>,
}

/// One of several replacements that make up an edit, as a type's and its `printf` format's do.
pub struct Change {
    pub span: Range<usize>,
    pub new: String,
}

impl Edit {
    pub fn new(span: Range<usize>, new: impl Into<String>, kind: EditKind, cost: u32) -> Self {
        Self {
            context: span.clone(),
            span,
            new: new.into(),
            kind,
            cost,
            site: None,
            stand_in: None,
            variables: Vec::new(),
        }
    }

    /// Makes one edit that reaches from the first change to the last. Returns `None` if there are
    /// no changes.
    pub fn of_changes(
        source: &str,
        mut changes: Vec<Change>,
        kind: EditKind,
        cost: u32,
    ) -> Option<Self> {
        changes.sort_by_key(|change| change.span.start);
        let start = changes.first()?.span.start;
        let mut end = start;
        let mut new = String::new();
        for change in changes {
            if change.span.start >= end {
                new += &source[end..change.span.start];
                new += &change.new;
                end = change.span.end;
            }
        }
        Some(Self::new(start..end, new, kind, cost))
    }

    /// Makes the edit that puts two parts of the source in each other's place.
    pub fn exchange(
        source: &str,
        first: Range<usize>,
        second: Range<usize>,
        kind: EditKind,
        cost: u32,
    ) -> Self {
        let between = source.get(first.end..second.start).unwrap_or_default();
        let new = format!(
            "{}{between}{}",
            &source[second.clone()],
            &source[first.clone()]
        );
        Self::new(first.start..second.end, new, kind, cost)
    }

    pub fn applied_to(&self, source: &str) -> String {
        let mut edited = source.to_owned();
        edited.replace_range(self.span.clone(), &self.new);
        edited
    }
}

/// What a site is, which decides how its versions are written side by side.
#[derive(Clone, Debug, PartialEq)]
pub enum SiteForm {
    /// A whole statement or block, which declares nothing for the code after it.
    Statement,
    /// An expression that is only tested for being true.
    Condition,
    /// An expression whose value is not used, such as the step of a `for`.
    Effect,
    Value,
    /// A value that is converted to the type of this expression, so that no version changes the
    /// type of the others.
    ValueLike(String),
}

#[derive(Clone, Debug)]
pub struct Site {
    /// The site's bytes in the source. Two sites never overlap, unless one is inside the other.
    pub span: Range<usize>,
    pub form: SiteForm,
    /// Whether the compiler may run this code while it compiles, when no version is chosen yet.
    pub may_run_in_compiler: bool,
    /// Whether it is in a macro's definition, where each line has to be continued.
    pub is_in_macro: bool,
}

#[derive(Default)]
pub struct EditList {
    /// The most natural edit is first.
    pub edits: Vec<Edit>,
    pub sites: Vec<Site>,
}

impl EditList {
    /// Puts the edits in order, drops those that repeat or change nothing, and gives each its site.
    pub fn new(source: &str, mut edits: Vec<Edit>, mut sites: Vec<Site>) -> Self {
        edits.retain(|edit| {
            source
                .get(edit.span.clone())
                .is_some_and(|old| old != edit.new)
        });
        edits.sort_by(|left, right| {
            let key_of = |edit: &Edit| (edit.span.start, edit.span.end);
            let by_place = key_of(left).cmp(&key_of(right));
            by_place.then_with(|| (&left.new, left.cost).cmp(&(&right.new, right.cost)))
        });
        edits.dedup_by(|later, first| later.span == first.span && later.new == first.new);

        // In this order a site comes after those that it is inside of.
        sites.sort_by_key(|site| (site.span.start, usize::MAX - site.span.end));
        for edit in &mut edits {
            // All versions of a site share a stack frame, which a long array could overflow.
            if edit.kind != EditKind::ArrayLength {
                let started = sites.partition_point(|site| site.span.start <= edit.context.start);
                edit.site = sites[..started]
                    .iter()
                    .rposition(|site| edit.context.end <= site.span.end);
            }
        }
        edits.sort_by_key(|edit| edit.cost);
        Self { edits, sites }
    }
}
