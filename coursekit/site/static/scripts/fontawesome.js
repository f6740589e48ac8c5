// This takes the place of the theme's script, which is 1.5 MB and examines every change that a view
// makes to the page. The theme's style sheet draws the same icons from a font.
