<?xml version="1.0" encoding="UTF-8"?>
{% macro category(number, title) %}
  {# In a category's path, a doubled slash is a plain one. #}
  <question type="category"><category><text>$course$/top/MCC ({{ lang.code }})/{{ number }} {{ title|replace("/", "//") }}</text></category></question>
{% endmacro %}
{% macro html(tag) %}
  <{{ tag }} format="html"><text><![CDATA[<div lang="{{ lang.code }}" dir="{{ lang.direction }}">{{ caller()|trim }}</div>]]></text></{{ tag }}>
{% endmacro %}
{% macro name(title, seed) %}<name><text>{{ title }} {{ seed }}</text></name>{% endmacro %}
{% macro answer(text, is_right, comment, tolerance=none) %}
  <answer fraction="{{ 100 if is_right else 0 }}"><text>{{ text }}</text>{% if tolerance is not none %}<tolerance>{{ plain(tolerance) }}</tolerance>{% endif %}<feedback><text>{{ comment }}</text></feedback></answer>
{% endmacro %}
{% macro matrix(report, cells) %}
  {% set names = report.formatter.names %}
  <table class="table table-bordered w-auto">
    <tr><td></td>{% for side in names.values() %}<th scope="col">{{ _("Predicted") }}<br>{{ side }}</th>{% endfor %}</tr>
    {% for side, row in (("positive", ("tp", "fn")), ("negative", ("fp", "tn"))) %}
      <tr><th scope="row">{{ _("Actual") }}<br>{{ names[side] }}</th>{% for cell in row %}<td>{{ symbols[cell] }} = {{ cells[cell] }}</td>{% endfor %}</tr>
    {% endfor %}
  </table>
{% endmacro %}
<quiz>
{{ category(1, _("Confusion matrix")) }}
{% for one in stories %}
  <question type="cloze">
    {{ name(_("Confusion matrix"), one.exercise.seed) }}
    {% call html("questiontext") %}<p>{{ one.exercise.story }}</p><p>{{ _("Fill in the confusion matrix.") }}</p>{{ matrix(one.report, gaps(one.exercise.counts)) }}{% endcall %}
    {% call html("generalfeedback") %}{{ matrix(one.report, one.report.figures) }}{% endcall %}
  </question>
{% endfor %}
{% for title, task in (
  (_("Numerator"), _("What is the numerator of the MCC? Give it exactly.")),
  (_("Denominator"), _("What is the denominator of the MCC? Give three significant digits or more.")),
  ("MCC", _("What is the MCC? Give two decimals or more.")),
) %}
  {% set step = loop.index0 %}
  {{ category(step + 2, title) }}
  {% set variants, key_of = steps[step] %}
  {% for one in variants %}
    {% set key = key_of(one.exercise.counts) %}
    <question type="numerical">
      {{ name(title, one.exercise.seed) }}
      {% call html("questiontext") %}
        {{ matrix(one.report, one.report.figures) }}
        <p>{{ general_formula }}</p>
        <p>{{ task }}</p>
        <p><small>{{ _("Type with the digits 0 to 9, a hyphen for a minus sign and a point for decimals, and do not group the digits. For example: {example}", example=lang.isolated("-1234.56")) }}</small></p>
      {% endcall %}
      {% call html("generalfeedback") %}
        {% set totals, numerator, denominator, division = one.report.steps() %}
        {% for worked in ([numerator], [denominator], [numerator, denominator, division])[step] %}{% for label, equation in worked.lines %}<p>{{ worked.title }}<br><span dir="ltr">{{ equation.text() }}</span></p>{% endfor %}{% endfor %}
      {% endcall %}
      {% for listed in key.answers %}{{ answer(plain(listed.value), listed.mark.right, _(listed.mark.comment), listed.tolerance) }}{% endfor %}
      {{ answer("*", false, _(key.hint)) }}
    </question>
  {% endfor %}
{% endfor %}
{% for title, questions in meanings %}
  {{ category(loop.index + 4, _(title)) }}
  {% for seed, question in questions.items() %}
    <question type="multichoice">
      {{ name(_(title), seed) }}
      {% call html("questiontext") %}<p>{{ question.text }}</p>{% endcall %}
      {% call html("generalfeedback") %}<p>{{ question.reason }}</p>{% endcall %}
      <single>true</single>
      <shuffleanswers>false</shuffleanswers>
      <answernumbering>none</answernumbering>
      {% for choice in question.choices %}{{ answer(choice, loop.index0 == question.answer, _("Right.") if loop.index0 == question.answer else "") }}{% endfor %}
    </question>
  {% endfor %}
{% endfor %}
</quiz>
