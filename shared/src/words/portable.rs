use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Entry, ListName};
use crate::api::{ListLink, NewListLink, NewWord};
use crate::fragment;
use crate::message::{Code, Message};

/// A list away from any server: in a link, in a browser's storage, or among a static site's files.
///
/// As text it is its name, and then a line for each entry: the word, its Chinese and English meanings, its phonetic,
/// its sentence and that one's translation, with tabs between. What is blank comes from the built-in bank, by
/// [`Entry::over`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortableList {
    /// What it is called.
    pub name: ListName,
    /// Each word once.
    pub entries: Vec<Entry>,
}

impl PortableList {
    /// The most entries that a link carries.
    pub const MOST_IN_LINK: usize = 300;
    /// The page of a static site that opens a link.
    pub const PAGE: &str = "list";

    /// The list as text.
    pub fn text(&self) -> String {
        let line = |entry: &Entry| {
            let [phonetic, zh, en, example, example_zh] =
                entry.glosses().map(|it| it.as_deref().unwrap_or_default());
            format!(
                "\n{}",
                [entry.word.as_str(), zh, en, phonetic, example, example_zh].join("\t").trim_end()
            )
        };
        self.entries.iter().map(line).fold(self.name.as_str().into(), |text, line| text + &line)
    }

    /// Reads what [`Self::text`] wrote. Every part is checked, since the text may be a stranger's.
    pub fn from_text(text: &str) -> Result<Self, Message> {
        let mut lines = text.lines();
        let (name, mut entries) = (lines.next().unwrap_or_default().parse()?, Vec::new());
        let mut keys = alloc::collections::BTreeSet::new();
        for line in lines {
            let mut cells = line.split('\t');
            let [word, zh, en, phonetic, example, example_zh] =
                [(); 6].map(|()| cells.next().unwrap_or_default());
            let entry =
                Entry::new(word.parse()?, phonetic, zh, en)?.with_example(example, example_zh)?;
            entries.extend(keys.insert(entry.word.key()).then_some(entry));
        }
        Ok(Self { name, entries })
    }

    /// The link that carries it to the static site at `site`, which ends with a slash. Whatever that site will find in
    /// its own bank is left out. `built_in` looks a word up there by its key.
    pub fn link(
        &self,
        site: &str,
        built_in: impl Fn(&str) -> Option<Entry>,
    ) -> Result<ListLink, Message> {
        self.check_size()?;
        let pack = |trim: fn(Entry) -> Entry| {
            let needed = |entry: &Entry| own_part(trim(entry.clone()), built_in(&entry.word.key()));
            fragment::pack(
                &Self {
                    name: self.name.clone(),
                    entries: self.entries.iter().map(needed).collect(),
                }
                .text(),
            )
        };
        let whole = pack(|it| it)?;
        let for_qr = [whole.clone(), pack(with_one_meaning)?]
            .into_iter()
            .find(|it| it.len() <= fragment::LONGEST_IN_QR);
        let url = |fragment| format!("{site}{}/#{fragment}", Self::PAGE);
        Ok(ListLink { url: url(whole), for_qr: for_qr.map(url) })
    }

    /// Reads the fragment of a [`Self::link`].
    pub fn from_fragment(fragment: &str) -> Result<Self, Message> {
        let list = Self::from_text(&fragment::unpack(fragment)?).map_err(|_| Code::LinkDamaged)?;
        list.check_size().map(|()| list)
    }

    /// Whether it has the same words as another, with no meaning that differs.
    pub fn has_words_of(&self, other: &Self) -> bool {
        let agree = |one: &Option<String>, other: &Option<String>| {
            one.is_none() || other.is_none() || one == other
        };
        let is_same = |(own, its): (&Entry, &Entry)| {
            own.word == its.word
                && agree(&own.meaning_zh, &its.meaning_zh)
                && agree(&own.meaning_en, &its.meaning_en)
        };
        self.entries.len() == other.entries.len()
            && self.entries.iter().zip(&other.entries).all(is_same)
    }

    fn check_size(&self) -> Result<(), Message> {
        match self.entries.len() {
            0 => Err(Code::ListEmpty.with(self.name.as_str())),
            1..=Self::MOST_IN_LINK => Ok(()),
            _ => Err(Code::LinkTooManyWords.with(Self::MOST_IN_LINK)),
        }
    }
}

impl TryFrom<NewListLink> for PortableList {
    type Error = Message;

    fn try_from(NewListLink { name, words }: NewListLink) -> Result<Self, Message> {
        let entry = |it: NewWord| {
            Entry::parse(
                &it.word,
                [it.phonetic, it.meaning_zh, it.meaning_en, it.example, it.example_zh],
            )
        };
        Ok(Self {
            name: ListName::cut_short(&name)?,
            entries: words.into_iter().map(entry).collect::<Result<_, _>>()?,
        })
    }
}

fn with_one_meaning(entry: Entry) -> Entry {
    let meaning_en = entry.meaning_en.filter(|_| entry.meaning_zh.is_none());
    Entry { meaning_en, phonetic: None, example: None, example_zh: None, ..entry }
}

/// An entry without the parts that the bank's would put back.
fn own_part(whole: Entry, bank: Option<Entry>) -> Entry {
    let Some(bank) = bank else { return whole };
    let cuts: [fn(&mut Entry); 3] = [
        |it| it.phonetic = None,
        |it| (it.meaning_zh, it.meaning_en) = (None, None),
        |it| (it.example, it.example_zh) = (None, None),
    ];
    cuts.into_iter().fold(whole.clone(), |kept, cut| {
        let mut shorter = kept.clone();
        cut(&mut shorter);
        let back = shorter.over(&bank);
        let is_all_back = whole
            .glosses()
            .into_iter()
            .zip(back.glosses())
            .all(|(own, it)| own.is_none() || own == it);
        if is_all_back { shorter } else { kept }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BANK: &str = "Bank\ncat\tn. 猫\ta small pet\tkæt\tThe cat sleeps.\t猫在睡觉。\nbat\tn. 蝙蝠\t\tbæt\tA bat flies.";

    fn built_in(key: &str) -> Option<Entry> {
        PortableList::from_text(BANK).unwrap().entries.into_iter().find(|it| it.word.key() == key)
    }

    fn link(text: &str) -> Result<ListLink, Message> {
        PortableList::from_text(text).unwrap().link("https://site.example/", built_in)
    }

    fn opened(url: &str) -> String {
        PortableList::from_fragment(url.strip_prefix("https://site.example/list/#").unwrap())
            .unwrap()
            .text()
    }

    #[test]
    fn a_link_carries_all_that_the_sites_bank_lacks_and_no_more() {
        let sent = link("Unit 1\ncat\tn. 猫\ta small pet\tkæt\tThe cat sleeps.\t猫在睡觉。\nbat\t球棒\t\tbæt\nzonk\t<b>\t\tzɒŋk").unwrap();
        assert_eq!(opened(&sent.url), "Unit 1\ncat\nbat\t球棒\nzonk\t<b>\t\tzɒŋk");
        assert_eq!(sent.for_qr, Some(sent.url));
    }

    #[test]
    fn a_word_takes_the_banks_sentence_only_in_the_banks_sense() {
        let own = PortableList::from_text("Own\ncat\t小猫；猫\nbat\t球棒").unwrap().entries;
        let sentences = Vec::from_iter(
            own.iter().map(|it| it.over(&built_in(&it.word.key()).unwrap()).example),
        );
        assert_eq!(sentences, [Some("The cat sleeps.".into()), None]);
    }

    /// Random letters and characters, which compress worse than any real list does.
    fn random_list(entries: usize, has_sentences: bool) -> String {
        let mut rng = crate::rng::Rng::new(1);
        let mut random = |first: u32, kinds, count| {
            String::from_iter((0..count).filter_map(|_| char::from_u32(first + rng.below(kinds))))
        };
        let mut line = |_| {
            let sentence = if has_sentences { random(97, 26, 40) } else { String::new() };
            format!("\n{}\tn. {}\t\t\t{sentence}", random(97, 26, 9), random(0x4e00, 20_000, 6))
        };
        String::from("Unit 2") + &String::from_iter((0..entries).map(&mut line))
    }

    #[test]
    fn forty_entries_fit_a_code_which_gives_up_their_sentences_first() {
        let ListLink { url, for_qr } = link(&random_list(40, true)).unwrap();
        assert_eq!(opened(&url), random_list(40, true));
        let in_code = PortableList::from_text(&opened(&for_qr.unwrap())).unwrap().entries;
        assert_eq!(
            in_code.iter().filter(|it| it.meaning_zh.is_some() && it.example.is_none()).count(),
            40
        );
        assert_eq!(link(&random_list(100, false)).unwrap().for_qr, None);
    }

    #[test]
    fn a_link_with_no_words_too_many_or_an_impossible_one_is_refused() {
        let refusal = |text: &str| {
            PortableList::from_fragment(&fragment::pack(text).unwrap()).unwrap_err().code
        };
        assert_eq!(refusal("Name"), Code::ListEmpty);
        assert_eq!(refusal("Name\n<script>"), Code::LinkDamaged);
        assert_eq!(refusal(&random_list(301, false)), Code::LinkTooManyWords);
    }

    #[test]
    fn a_link_of_version_1_still_opens() {
        assert_eq!(
            opened(
                "https://site.example/list/#1PDNAWSBNFFLHROTOYHZ45FK4ZGESKXBJ7HUZZT53U5ZSMKQUUSLHBJU4TR2HEINHUMBFAVFBVA2K6WAPET3XJTUKC7NSOPTONABAAHZBDOYA"
            ),
            "Pets 宠物\ncat\ndog\t狗\ta pet\tdɒɡ\tA dog runs.\t狗在跑。"
        );
    }
}
