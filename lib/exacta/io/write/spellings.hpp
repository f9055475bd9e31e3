// The escapes that the writers make and the reader undoes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace exacta::io {

struct Spelling {
  std::string_view plain;
  std::string_view spelt;
};

/// Each spelling needs no package, and none is the start of another.
// clang-format off
inline constexpr auto latex_spellings = std::to_array<Spelling>({
    // The signs of LaTeX's own syntax, and those that its first font lacks.
    {"\\", "\\textbackslash{}"}, {"^", "\\textasciicircum{}"}, {"~", "\\textasciitilde{}"},
    {"<", "\\textless{}"}, {">", "\\textgreater{}"}, {"|", "\\textbar{}"}, {"&", "\\&"},
    {"%", "\\%"}, {"$", "\\$"}, {"#", "\\#"}, {"_", "\\_"}, {"{", "\\{"}, {"}", "\\}"},
    // After `\\`, a bare bracket or star would be read as its argument.
    {"[", "{[}"}, {"]", "{]}"}, {"*", "{*}"},
    // These would become dashes and curly quotes.
    {"--", "{-}{-}"}, {"''", "{'}{'}"}, {",,", "{,}{,}"}, {"\"", "\\texttt{\\char34}"},
    {"`", "\\textasciigrave{}"},
    // Punctuation and signs of text.
    {"–", "\\textendash{}"}, {"—", "\\textemdash{}"}, {"‘", "\\textquoteleft{}"},
    {"’", "\\textquoteright{}"}, {"“", "\\textquotedblleft{}"}, {"”", "\\textquotedblright{}"},
    {"…", "\\textellipsis{}"}, {"¡", "\\textexclamdown{}"}, {"¿", "\\textquestiondown{}"},
    {"§", "\\textsection{}"}, {"¶", "\\textparagraph{}"}, {"†", "\\textdagger{}"},
    {"‡", "\\textdaggerdbl{}"}, {"•", "\\textbullet{}"}, {"·", "\\textperiodcentered{}"},
    {"°", "\\textdegree{}"}, {"‰", "\\textperthousand{}"}, {"£", "\\textsterling{}"},
    {"€", "\\texteuro{}"}, {"¥", "\\textyen{}"}, {"¢", "\\textcent{}"}, {"©", "\\textcopyright{}"},
    {"®", "\\textregistered{}"}, {"™", "\\texttrademark{}"}, {"№", "\\textnumero{}"},
    {"½", "\\textonehalf{}"}, {"¼", "\\textonequarter{}"}, {"¾", "\\textthreequarters{}"},
    {"⁄", "\\textfractionsolidus{}"}, {"\u00B5", "\\textmu{}"}, {"\u2126", "\\textohm{}"},
    {"ª", "\\textordfeminine{}"}, {"º", "\\textordmasculine{}"}, {"\u00A0", "\\nobreakspace{}"},
    {"\u2009", "\\thinspace{}"}, {"\u202F", "\\nobreak\\thinspace{}"},
    // Mathematics.
    {"−", "$-$"}, {"∞", "$\\infty$"}, {"≤", "$\\leq$"}, {"≥", "$\\geq$"}, {"×", "$\\times$"},
    {"≠", "$\\neq$"}, {"⋅", "$\\cdot$"}, {"÷", "$\\div$"}, {"±", "$\\pm$"}, {"∓", "$\\mp$"},
    {"≈", "$\\approx$"}, {"≡", "$\\equiv$"}, {"∼", "$\\sim$"}, {"≃", "$\\simeq$"},
    {"≅", "$\\cong$"}, {"∝", "$\\propto$"}, {"≪", "$\\ll$"}, {"≫", "$\\gg$"}, {"≺", "$\\prec$"},
    {"≻", "$\\succ$"}, {"∣", "$\\mid$"}, {"∥", "$\\parallel$"}, {"⊥", "$\\perp$"}, {"⊤", "$\\top$"},
    {"⊢", "$\\vdash$"}, {"⊨", "$\\models$"}, {"√", "$\\surd$"}, {"∑", "$\\sum$"}, {"∏", "$\\prod$"},
    {"∫", "$\\int$"}, {"∂", "$\\partial$"}, {"∇", "$\\nabla$"}, {"\u2206", "$\\triangle$"},
    {"∈", "$\\in$"}, {"∉", "$\\notin$"}, {"∋", "$\\ni$"}, {"⊂", "$\\subset$"}, {"⊃", "$\\supset$"},
    {"⊆", "$\\subseteq$"}, {"⊇", "$\\supseteq$"}, {"∪", "$\\cup$"}, {"∩", "$\\cap$"},
    {"∖", "$\\setminus$"}, {"∅", "$\\emptyset$"}, {"∀", "$\\forall$"}, {"∃", "$\\exists$"},
    {"¬", "$\\neg$"}, {"∧", "$\\wedge$"}, {"∨", "$\\vee$"}, {"⊕", "$\\oplus$"}, {"⊗", "$\\otimes$"},
    {"∘", "$\\circ$"}, {"∗", "$\\ast$"}, {"⋆", "$\\star$"}, {"⋯", "$\\cdots$"}, {"⌊", "$\\lfloor$"},
    {"⌋", "$\\rfloor$"}, {"⌈", "$\\lceil$"}, {"⌉", "$\\rceil$"}, {"⟨", "$\\langle$"},
    {"⟩", "$\\rangle$"}, {"→", "$\\rightarrow$"}, {"←", "$\\leftarrow$"},
    {"↔", "$\\leftrightarrow$"}, {"↑", "$\\uparrow$"}, {"↓", "$\\downarrow$"},
    {"⇒", "$\\Rightarrow$"}, {"⇐", "$\\Leftarrow$"}, {"⇔", "$\\Leftrightarrow$"},
    {"↦", "$\\mapsto$"}, {"ℓ", "$\\ell$"}, {"ℵ", "$\\aleph$"}, {"∠", "$\\angle$"},
    {"♠", "$\\spadesuit$"}, {"♥", "$\\heartsuit$"}, {"♦", "$\\diamondsuit$"}, {"♣", "$\\clubsuit$"},
    {"♭", "$\\flat$"}, {"♮", "$\\natural$"}, {"♯", "$\\sharp$"}, {"′", "${}'$"},
    {"ℕ", "$\\mathord{\\mathbf{N}}$"}, {"ℤ", "$\\mathord{\\mathbf{Z}}$"},
    {"ℚ", "$\\mathord{\\mathbf{Q}}$"}, {"ℝ", "$\\mathord{\\mathbf{R}}$"},
    {"ℂ", "$\\mathord{\\mathbf{C}}$"},
    // Superscripts and subscripts.
    {"⁰", "\\textsuperscript{0}"}, {"¹", "\\textsuperscript{1}"}, {"²", "\\textsuperscript{2}"},
    {"³", "\\textsuperscript{3}"}, {"⁴", "\\textsuperscript{4}"}, {"⁵", "\\textsuperscript{5}"},
    {"⁶", "\\textsuperscript{6}"}, {"⁷", "\\textsuperscript{7}"}, {"⁸", "\\textsuperscript{8}"},
    {"⁹", "\\textsuperscript{9}"}, {"⁺", "\\textsuperscript{+}"}, {"ⁿ", "\\textsuperscript{n}"},
    {"⁻", "\\textsuperscript{$-$}"}, {"₀", "\\textsubscript{0}"}, {"₁", "\\textsubscript{1}"},
    {"₂", "\\textsubscript{2}"}, {"₃", "\\textsubscript{3}"}, {"₄", "\\textsubscript{4}"},
    {"₅", "\\textsubscript{5}"}, {"₆", "\\textsubscript{6}"}, {"₇", "\\textsubscript{7}"},
    {"₈", "\\textsubscript{8}"}, {"₉", "\\textsubscript{9}"}, {"ₙ", "\\textsubscript{n}"},
    // Greek. A letter that looks Latin has no command, and `\mathord` tells it from the Latin one.
    {"α", "$\\alpha$"}, {"β", "$\\beta$"}, {"γ", "$\\gamma$"}, {"δ", "$\\delta$"},
    {"ε", "$\\varepsilon$"}, {"ϵ", "$\\epsilon$"}, {"ζ", "$\\zeta$"}, {"η", "$\\eta$"},
    {"θ", "$\\theta$"}, {"ϑ", "$\\vartheta$"}, {"ι", "$\\iota$"}, {"κ", "$\\kappa$"},
    {"λ", "$\\lambda$"}, {"μ", "$\\mu$"}, {"ν", "$\\nu$"}, {"ξ", "$\\xi$"}, {"π", "$\\pi$"},
    {"ϖ", "$\\varpi$"}, {"ρ", "$\\rho$"}, {"ϱ", "$\\varrho$"}, {"σ", "$\\sigma$"},
    {"ς", "$\\varsigma$"}, {"τ", "$\\tau$"}, {"υ", "$\\upsilon$"}, {"φ", "$\\varphi$"},
    {"ϕ", "$\\phi$"}, {"χ", "$\\chi$"}, {"ψ", "$\\psi$"}, {"ω", "$\\omega$"}, {"Γ", "$\\Gamma$"},
    {"Δ", "$\\Delta$"}, {"Θ", "$\\Theta$"}, {"Λ", "$\\Lambda$"}, {"Ξ", "$\\Xi$"}, {"Π", "$\\Pi$"},
    {"Σ", "$\\Sigma$"}, {"Υ", "$\\Upsilon$"}, {"Φ", "$\\Phi$"}, {"Ψ", "$\\Psi$"},
    {"Ω", "$\\Omega$"}, {"ο", "$\\mathord{o}$"}, {"Α", "$\\mathord{\\mathrm{A}}$"},
    {"Β", "$\\mathord{\\mathrm{B}}$"}, {"Ε", "$\\mathord{\\mathrm{E}}$"},
    {"Ζ", "$\\mathord{\\mathrm{Z}}$"}, {"Η", "$\\mathord{\\mathrm{H}}$"},
    {"Ι", "$\\mathord{\\mathrm{I}}$"}, {"Κ", "$\\mathord{\\mathrm{K}}$"},
    {"Μ", "$\\mathord{\\mathrm{M}}$"}, {"Ν", "$\\mathord{\\mathrm{N}}$"},
    {"Ο", "$\\mathord{\\mathrm{O}}$"}, {"Ρ", "$\\mathord{\\mathrm{P}}$"},
    {"Τ", "$\\mathord{\\mathrm{T}}$"}, {"Χ", "$\\mathord{\\mathrm{X}}$"},
    // Latin letters.
    {"ß", "\\ss{}"}, {"æ", "\\ae{}"}, {"Æ", "\\AE{}"}, {"œ", "\\oe{}"}, {"Œ", "\\OE{}"},
    {"ø", "\\o{}"}, {"Ø", "\\O{}"}, {"ł", "\\l{}"}, {"Ł", "\\L{}"}, {"ı", "\\i{}"}, {"À", "\\`{A}"},
    {"Á", "\\'{A}"}, {"Â", "\\^{A}"}, {"Ã", "\\~{A}"}, {"Ä", "\\\"{A}"}, {"Å", "\\r{A}"},
    {"Ç", "\\c{C}"}, {"È", "\\`{E}"}, {"É", "\\'{E}"}, {"Ê", "\\^{E}"}, {"Ë", "\\\"{E}"},
    {"Ì", "\\`{I}"}, {"Í", "\\'{I}"}, {"Î", "\\^{I}"}, {"Ï", "\\\"{I}"}, {"Ñ", "\\~{N}"},
    {"Ò", "\\`{O}"}, {"Ó", "\\'{O}"}, {"Ô", "\\^{O}"}, {"Õ", "\\~{O}"}, {"Ö", "\\\"{O}"},
    {"Ù", "\\`{U}"}, {"Ú", "\\'{U}"}, {"Û", "\\^{U}"}, {"Ü", "\\\"{U}"}, {"Ý", "\\'{Y}"},
    {"à", "\\`{a}"}, {"á", "\\'{a}"}, {"â", "\\^{a}"}, {"ã", "\\~{a}"}, {"ä", "\\\"{a}"},
    {"å", "\\r{a}"}, {"ç", "\\c{c}"}, {"è", "\\`{e}"}, {"é", "\\'{e}"}, {"ê", "\\^{e}"},
    {"ë", "\\\"{e}"}, {"ì", "\\`{\\i}"}, {"í", "\\'{\\i}"}, {"î", "\\^{\\i}"}, {"ï", "\\\"{\\i}"},
    {"ñ", "\\~{n}"}, {"ò", "\\`{o}"}, {"ó", "\\'{o}"}, {"ô", "\\^{o}"}, {"õ", "\\~{o}"},
    {"ö", "\\\"{o}"}, {"ù", "\\`{u}"}, {"ú", "\\'{u}"}, {"û", "\\^{u}"}, {"ü", "\\\"{u}"},
    {"ý", "\\'{y}"}, {"ÿ", "\\\"{y}"}, {"Ā", "\\={A}"}, {"ā", "\\={a}"}, {"Ă", "\\u{A}"},
    {"ă", "\\u{a}"}, {"Ć", "\\'{C}"}, {"ć", "\\'{c}"}, {"Ĉ", "\\^{C}"}, {"ĉ", "\\^{c}"},
    {"Ċ", "\\.{C}"}, {"ċ", "\\.{c}"}, {"Č", "\\v{C}"}, {"č", "\\v{c}"}, {"Ď", "\\v{D}"},
    {"ď", "\\v{d}"}, {"Ē", "\\={E}"}, {"ē", "\\={e}"}, {"Ĕ", "\\u{E}"}, {"ĕ", "\\u{e}"},
    {"Ė", "\\.{E}"}, {"ė", "\\.{e}"}, {"Ě", "\\v{E}"}, {"ě", "\\v{e}"}, {"Ĝ", "\\^{G}"},
    {"ĝ", "\\^{g}"}, {"Ğ", "\\u{G}"}, {"ğ", "\\u{g}"}, {"Ġ", "\\.{G}"}, {"ġ", "\\.{g}"},
    {"Ģ", "\\c{G}"}, {"ģ", "\\c{g}"}, {"Ĥ", "\\^{H}"}, {"ĥ", "\\^{h}"}, {"Ĩ", "\\~{I}"},
    {"ĩ", "\\~{\\i}"}, {"Ī", "\\={I}"}, {"ī", "\\={\\i}"}, {"Ĭ", "\\u{I}"}, {"ĭ", "\\u{\\i}"},
    {"İ", "\\.{I}"}, {"Ĵ", "\\^{J}"}, {"ĵ", "\\^{j}"}, {"Ķ", "\\c{K}"}, {"ķ", "\\c{k}"},
    {"Ĺ", "\\'{L}"}, {"ĺ", "\\'{l}"}, {"Ļ", "\\c{L}"}, {"ļ", "\\c{l}"}, {"Ľ", "\\v{L}"},
    {"ľ", "\\v{l}"}, {"Ń", "\\'{N}"}, {"ń", "\\'{n}"}, {"Ņ", "\\c{N}"}, {"ņ", "\\c{n}"},
    {"Ň", "\\v{N}"}, {"ň", "\\v{n}"}, {"Ō", "\\={O}"}, {"ō", "\\={o}"}, {"Ŏ", "\\u{O}"},
    {"ŏ", "\\u{o}"}, {"Ő", "\\H{O}"}, {"ő", "\\H{o}"}, {"Ŕ", "\\'{R}"}, {"ŕ", "\\'{r}"},
    {"Ŗ", "\\c{R}"}, {"ŗ", "\\c{r}"}, {"Ř", "\\v{R}"}, {"ř", "\\v{r}"}, {"Ś", "\\'{S}"},
    {"ś", "\\'{s}"}, {"Ŝ", "\\^{S}"}, {"ŝ", "\\^{s}"}, {"Ş", "\\c{S}"}, {"ş", "\\c{s}"},
    {"Š", "\\v{S}"}, {"š", "\\v{s}"}, {"Ţ", "\\c{T}"}, {"ţ", "\\c{t}"}, {"Ť", "\\v{T}"},
    {"ť", "\\v{t}"}, {"Ũ", "\\~{U}"}, {"ũ", "\\~{u}"}, {"Ū", "\\={U}"}, {"ū", "\\={u}"},
    {"Ŭ", "\\u{U}"}, {"ŭ", "\\u{u}"}, {"Ů", "\\r{U}"}, {"ů", "\\r{u}"}, {"Ű", "\\H{U}"},
    {"ű", "\\H{u}"}, {"Ŵ", "\\^{W}"}, {"ŵ", "\\^{w}"}, {"Ŷ", "\\^{Y}"}, {"ŷ", "\\^{y}"},
    {"Ÿ", "\\\"{Y}"}, {"Ź", "\\'{Z}"}, {"ź", "\\'{z}"}, {"Ż", "\\.{Z}"}, {"ż", "\\.{z}"},
    {"Ž", "\\v{Z}"}, {"ž", "\\v{z}"},
});
// clang-format on

/// Any other character outside ASCII is shown by its number: 中 is `\texttt{[U+4E2D]}`.
inline constexpr std::string_view latex_number_opening = "\\texttt{[U+";

/// Removes the first character or ligature of a text that is not empty, and returns its LaTeX.
std::string take_as_latex(std::string_view& text);

/// If the LaTeX starts with a spelling or a character's number, removes that and returns its text.
std::optional<std::string> take_latex_spelling(std::string_view& latex);

/// Stands before the `@` of an e-mail address in Markdown, where no escape would stop a link.
inline constexpr std::string_view markdown_break = "<!-- -->";

/// Whether a spreadsheet would run the field, once any leading spaces and `'` are gone.
constexpr bool looks_like_formula(std::string_view field) {
  const std::size_t first = field.find_first_not_of(" '");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(field[first]) != std::string_view::npos;
}

}  // namespace exacta::io
