//! Statements.

use pilebase::Outcome;
use pilebase::value::Valuation;

use super::ast::{
    FieldNode, FunctionNode, Identifier, Node, RuleNode, StateNode, Statement, StatementNode,
    Symbols, Syntax, TargetNode,
};
use super::lexer::Token;
use super::parser::{END_OF_STATEMENT, Parser};
use crate::Error;
use crate::error::{alternatives, suggest};
use crate::limits::{MAX_CLAUSES, MAX_STATEMENTS};

/// The first word of a statement.
#[derive(Clone, Copy)]
enum Keyword {
    Param,
    Let,
    State,
    Where,
    Move,
    End(Outcome),
    Misere,
    Value,
    Opening,
    Play,
    Piles,
    Reduce,
    Start,
    Symmetry,
}

/// Each keyword, with an example whose first word spells it.
const EXAMPLES: [(Keyword, &str); 16] = [
    (Keyword::Param, "param size = 1000"),
    (Keyword::Let, "let top = 2 * size"),
    (Keyword::State, "state a, b in 0..=size"),
    (Keyword::Where, "where b <= a"),
    (
        Keyword::Move,
        "move take for k in 1..=3 if k != 2 -> [n - k]",
    ),
    (Keyword::End(Outcome::Win), "win if n == 0"),
    (Keyword::End(Outcome::Lose), "lose if n == 0"),
    (Keyword::End(Outcome::Draw), "draw if n == 0"),
    (Keyword::Misere, "misere"),
    (Keyword::Value, "value grundy"),
    (Keyword::Opening, "opening n in 1..=size -> [n, n - 1]"),
    (Keyword::Play, "play merge with p, q -> [p + q]"),
    (Keyword::Piles, "piles count 4, size 30"),
    (Keyword::Reduce, "reduce -> [len(piles), sum(piles)]"),
    (Keyword::Start, "start board = 0, turn = 1"),
    (Keyword::Symmetry, "symmetry board = reversed(board)"),
];

fn first_word(example: &str) -> &str {
    example.split(char::is_whitespace).next().unwrap_or(example)
}

/// The keyword that a word spells, and its example.
fn find_keyword(word: &str) -> Option<(Keyword, &'static str)> {
    EXAMPLES
        .into_iter()
        .find(|(_, example)| first_word(example) == word)
}

pub(crate) fn parse_file(text: &str) -> Result<Vec<StatementNode>, Error> {
    let mut parser = Parser::new(text)?;
    let mut lines = Vec::new();
    while !parser.is_done() {
        if lines.len() == MAX_STATEMENTS {
            let message = format!("there are more than {MAX_STATEMENTS} statements");
            let help = "put the data in a list, and loop over it with `for`";
            return Err(Error::at(parser.span(), message).with_help(help));
        }
        lines.push(parser.line()?);
    }
    Ok(lines)
}

/// Whether text is rules, even unfinished ones: it parses, or one of its lines alone declares
/// positions or moves.
pub(crate) fn looks_like_rules(text: &str) -> bool {
    let declares_game = |text: &str| {
        let lines = parse_file(text).unwrap_or_default();
        lines.iter().any(|line| {
            use Statement::{Move, Param, Piles, Play, State};
            matches!(
                line.statement,
                Param { .. } | State(_) | Piles(_) | Move(_) | Play(_)
            )
        })
    };
    let starts_with_keyword = |line: &&str| find_keyword(first_word(line.trim_start())).is_some();
    let mut statements = text.lines().filter(starts_with_keyword).peekable();
    statements.peek().is_some() && (statements.any(declares_game) || declares_game(text))
}

impl Parser<'_> {
    /// One statement, and the break after it.
    fn line(&mut self) -> Result<StatementNode, Error> {
        let word = self.name(
            "a statement starts with its keyword; indent a line that continues the one above",
        )?;
        let (keyword, example) = find_keyword(&word.text).ok_or_else(|| no_keyword(&word))?;
        let help = format!("write it like `{example}`");
        let statement = self.statement(keyword, &help)?;
        let span = self.since(word.span);
        self.end_statement(&help)?;
        Ok(StatementNode { statement, span })
    }

    /// What follows a keyword.
    fn statement(&mut self, keyword: Keyword, help: &str) -> Result<Statement, Error> {
        Ok(match keyword {
            Keyword::Param => Statement::Param {
                name: self.name(help)?,
                default: self.expression_after("=", help)?,
            },
            Keyword::Let => self.definition(help)?,
            Keyword::State => Statement::State(self.state(help)?),
            Keyword::Start => Statement::Start(self.target()?),
            Keyword::Symmetry => Statement::Symmetry(self.target()?),
            Keyword::Where => Statement::Where(self.expression()?),
            Keyword::Move => Statement::Move(self.move_rule(help)?),
            Keyword::Play => Statement::Play(self.play_rule(help)?),
            Keyword::End(outcome) => Statement::End {
                outcome,
                condition: self.expression_after("if", help)?,
            },
            Keyword::Misere => Statement::Misere,
            Keyword::Value => Statement::Value(self.valuation()?),
            Keyword::Opening => Statement::Opening {
                name: self.name(help)?,
                numbers: self.expression_after("in", help)?,
                position: self.expression_after("->", help)?,
            },
            Keyword::Piles => Statement::Piles(self.separated(|parser| parser.bound(help))?),
            Keyword::Reduce => Statement::Reduce(self.expression_after("->", help)?),
        })
    }

    fn end_statement(&mut self, help: &str) -> Result<(), Error> {
        let help = match self.peek() {
            Token::Break => {
                self.advance();
                return Ok(());
            }
            Token::Name(word) if find_keyword(word).is_some() => {
                "start each statement in the first column of a line"
            }
            _ => help,
        };
        Err(self.unexpected(END_OF_STATEMENT, help))
    }

    fn names(&mut self, help: &str) -> Result<Vec<Identifier>, Error> {
        self.separated(|parser| parser.name(help))
    }

    /// What follows `let`.
    fn definition(&mut self, help: &str) -> Result<Statement, Error> {
        const FUNCTION_HELP: &str = "write it like `let gap(a, b) = abs(a - b)`";
        let name = self.name(help)?;
        if !self.eat("(") {
            let value = self.expression_after("=", help)?;
            return Ok(Statement::Let { name, value });
        }
        let mut parameters = Vec::new();
        if !self.eat(")") {
            parameters = self.names(FUNCTION_HELP)?;
            self.expect(")", FUNCTION_HELP)?;
        }
        if parameters.len() > MAX_CLAUSES {
            let message = format!("this function has more than {MAX_CLAUSES} arguments");
            return Err(Error::at(name.span, message).with_help("give it a list"));
        }
        let body = self.expression_after("=", FUNCTION_HELP)?;
        let function = FunctionNode { parameters, body };
        Ok(Statement::Function { name, function })
    }

    /// What follows `state`.
    fn state(&mut self, help: &str) -> Result<StateNode, Error> {
        let fields = self.separated(|parser| parser.field(help))?;
        self.expect("in", help)?;
        let (range, symbols) = match self.peek() {
            Token::Text(text) => {
                let (text, span) = (text.into(), self.span());
                self.advance();
                let symbols = Symbols { text, span };
                (range_of(&symbols), Some(symbols))
            }
            _ => (self.expression()?, None),
        };
        Ok(StateNode {
            fields,
            range,
            symbols,
        })
    }

    fn field(&mut self, help: &str) -> Result<FieldNode, Error> {
        const ARRAY_HELP: &str = "write it like `state board[rows][columns] in \".XO\"`";
        let name = self.name(help)?;
        let mut lengths = Vec::new();
        while self.eat("[") {
            lengths.push(self.expression()?);
            self.expect("]", ARRAY_HELP)?;
        }
        if let Some(third) = lengths.get(2) {
            let help =
                "number the rows of all the layers in one index, or give each layer an array";
            return Err(Error::at(third.span, "an array has at most two indices").with_help(help));
        }
        Ok(FieldNode { name, lengths })
    }

    /// One bound of a `piles` line: `total 40`.
    fn bound(&mut self, help: &str) -> Result<(Identifier, Node), Error> {
        Ok((self.name(help)?, self.expression()?))
    }

    fn move_rule(&mut self, help: &str) -> Result<RuleNode<TargetNode>, Error> {
        let name = self.name(help)?;
        self.rest_of_rule(name, Vec::new(), help, Parser::target)
    }

    fn play_rule(&mut self, help: &str) -> Result<RuleNode<Node>, Error> {
        let name = self.name(help)?;
        let mut with = Vec::new();
        if self.peek() == Token::Name("with") {
            self.advance();
            with = self.names(help)?;
        }
        if with.len() > MAX_CLAUSES {
            let message = format!("this play picks up more than {MAX_CLAUSES} piles");
            let help = "drop `with`, and list the whole new bag";
            return Err(Error::at(name.span, message).with_help(help));
        }
        self.rest_of_rule(name, with, help, Parser::expression)
    }

    /// The clauses and the target.
    fn rest_of_rule<T>(
        &mut self,
        name: Identifier,
        with: Vec<Identifier>,
        help: &str,
        target: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<RuleNode<T>, Error> {
        let clauses = self.clauses()?;
        self.expect("->", help)?;
        let target = target(self)?;
        if matches!(self.peek(), Token::Symbol("if" | "for")) {
            return Err(self.unexpected(END_OF_STATEMENT, "put `for` and `if` before `->`"));
        }
        Ok(RuleNode {
            name,
            with,
            clauses,
            target,
        })
    }

    fn valuation(&mut self) -> Result<Valuation, Error> {
        if let Token::Name(word) = self.peek()
            && let Some(valuation) = Valuation::named(word)
        {
            self.advance();
            return Ok(valuation);
        }
        let help = format!("write {}", alternatives(Valuation::ALL));
        Err(self.unexpected("a kind of value", &help))
    }
}

/// The numbers that symbols stand for.
fn range_of(&Symbols { ref text, span }: &Symbols) -> Node {
    let node = |syntax| Node { syntax, span };
    node(Syntax::Range {
        low: node(Syntax::Number(0)).into(),
        high: node(Syntax::Number(text.chars().count() as i64)).into(),
        inclusive: false,
    })
}

fn no_keyword(word: &Identifier) -> Error {
    let keywords = EXAMPLES.map(|(_, example)| first_word(example));
    let all = format!("a statement starts with one of: {}", keywords.join(", "));
    let message = format!("`{}` does not start a statement", word.text);
    Error::at(word.span, message).with_help(suggest(&word.text, keywords, all))
}
